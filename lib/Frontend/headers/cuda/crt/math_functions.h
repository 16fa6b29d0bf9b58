// What CUDA adds to <math.h>.
#pragma once
#include <cmath>
#include <cstdlib>
#include <math.h>
#include <stdlib.h>

#define __FC_UNARY(name) \
  __FC_HD double name(double) noexcept; \
  __FC_HD float name##f(float) noexcept
#define __FC_FLOAT_OVERLOAD(name) __FC_HD float name(float)
#define __FC_CUDA_ONLY(name) \
  extern "C" { \
  __FC_UNARY(name); \
  } \
  __FC_FLOAT_OVERLOAD(name)

__FC_CUDA_ONLY(rsqrt);
__FC_CUDA_ONLY(rcbrt);
__FC_CUDA_ONLY(sinpi);
__FC_CUDA_ONLY(cospi);
__FC_CUDA_ONLY(erfinv);
__FC_CUDA_ONLY(erfcinv);
__FC_CUDA_ONLY(erfcx);
__FC_CUDA_ONLY(normcdf);
__FC_CUDA_ONLY(normcdfinv);
__FC_CUDA_ONLY(cyl_bessel_i0);
__FC_CUDA_ONLY(cyl_bessel_i1);

// The C library has these, but C++ does not overload them.
__FC_FLOAT_OVERLOAD(exp10);
__FC_FLOAT_OVERLOAD(j0);
__FC_FLOAT_OVERLOAD(j1);
__FC_FLOAT_OVERLOAD(y0);
__FC_FLOAT_OVERLOAD(y1);
__FC_HD float jn(int, float), yn(int, float);
__FC_HD void sincos(float, float *, float *), sincospi(float, float *, float *);
__FC_HD double copysign(double, float), copysign(float, double);

#define __FC_SEVERAL_ARGUMENTS(T, f) \
  __FC_HD T rhypot##f(T, T), norm3d##f(T, T, T), rnorm3d##f(T, T, T), \
      norm4d##f(T, T, T, T), rnorm4d##f(T, T, T, T), norm##f(int, const T *), \
      rnorm##f(int, const T *), fdivide##f(T, T); \
  __FC_HD void sincospi##f(T, T *, T *)
#define __FC_EXTREME_OF_INTEGERS(name, T) \
  __FC_HD T name(T, T); \
  __FC_HD unsigned T name(unsigned T, unsigned T), name(T, unsigned T), \
      name(unsigned T, T)
#define __FC_EXTREME(name) \
  __FC_EXTREME_OF_INTEGERS(name, int); \
  __FC_EXTREME_OF_INTEGERS(name, long); \
  __FC_EXTREME_OF_INTEGERS(name, long long); \
  __FC_HD float name(float, float); \
  __FC_HD double name(double, double), name(float, double), \
      name(double, float); \
  __FC_HD unsigned u##name(unsigned, unsigned); \
  __FC_HD long long ll##name(long long, long long); \
  __FC_HD unsigned long long ull##name(unsigned long long, unsigned long long)

extern "C" {
__FC_SEVERAL_ARGUMENTS(double, );
__FC_SEVERAL_ARGUMENTS(float, f);
}
__FC_EXTREME(min);
__FC_EXTREME(max);
