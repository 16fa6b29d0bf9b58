#pragma once
#include "curand.h"
#include <math.h>

#define __FC_GENERATOR(Name, Bits, bytes) \
  typedef struct __align__(8) curandState##Name { \
    char __state[bytes]; \
  } curandState##Name##_t; \
  __device__ Bits curand(curandState##Name *); \
  __device__ unsigned curand_poisson(curandState##Name *, double); \
  __device__ void skipahead(unsigned long long, curandState##Name *), \
      skipahead_sequence(unsigned long long, curandState##Name *); \
  __FC_DISTRIBUTIONS(curandState##Name, float, , ); \
  __FC_DISTRIBUTIONS(curandState##Name, double, , _double); \
  __FC_DISTRIBUTIONS(curandState##Name, float, 2, ); \
  __FC_DISTRIBUTIONS(curandState##Name, double, 2, _double)
#define __FC_DISTRIBUTIONS(State, T, n, suffix) \
  __device__ T##n curand_uniform##n##suffix(State *), \
      curand_normal##n##suffix(State *), \
      curand_log_normal##n##suffix(State *, T, T)
#define __FC_PSEUDORANDOM(Name, bytes) \
  __FC_GENERATOR(Name, unsigned, bytes); \
  __device__ void curand_init(unsigned long long, unsigned long long, \
                              unsigned long long, curandState##Name *)
#define __FC_SOBOL(bits, Bits, bytes) \
  __FC_GENERATOR(Sobol##bits, Bits, bytes); \
  __FC_GENERATOR(ScrambledSobol##bits, Bits, bytes); \
  __device__ void curand_init(Bits *, Bits, curandStateSobol##bits *), \
      curand_init(Bits *, Bits, Bits, curandStateScrambledSobol##bits *)

__FC_PSEUDORANDOM(XORWOW, 48);
__FC_PSEUDORANDOM(MRG32k3a, 48);
__FC_PSEUDORANDOM(Philox4_32_10, 64);
__FC_SOBOL(32, unsigned, 140);
__FC_SOBOL(64, unsigned long long, 536);
typedef curandStateXORWOW curandState, curandState_t;

__FC_DISTRIBUTIONS(curandStatePhilox4_32_10, float, 4, );
__FC_DISTRIBUTIONS(curandStatePhilox4_32_10, double, 4, _double);
__device__ uint4 curand4(curandStatePhilox4_32_10 *),
    curand_poisson4(curandStatePhilox4_32_10 *, double);
