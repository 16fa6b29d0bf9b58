#pragma once
#include "vector_types.h"
#include <math.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define __FC_COMPLEX(Complex, T, f) \
  __FC_HD T cuCreal##f(Complex), cuCimag##f(Complex), cuCabs##f(Complex); \
  __FC_HD Complex make_##Complex(T, T), cuConj##f(Complex), \
      cuCadd##f(Complex, Complex), cuCsub##f(Complex, Complex), \
      cuCmul##f(Complex, Complex), cuCdiv##f(Complex, Complex), \
      cuCfma##f(Complex, Complex, Complex)
__FC_COMPLEX(cuFloatComplex, float, f);
__FC_COMPLEX(cuDoubleComplex, double, );
__FC_HD cuComplex make_cuComplex(float, float),
    cuComplexDoubleToFloat(cuDoubleComplex);
__FC_HD cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex);
