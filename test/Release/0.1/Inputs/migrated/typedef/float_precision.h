/* floatclean precision header, format 1, from double.
 * Compile every file with the same -DFLOAT_PRECISION=32 or 64.
 * `floatclean migrate` may write this file again; it keeps the default. */
#ifndef FLOAT_PRECISION_H_INCLUDED
#define FLOAT_PRECISION_H_INCLUDED

#ifndef FLOAT_PRECISION
#define FLOAT_PRECISION 64
#endif

#ifdef __cplusplus
extern "C++" {
#include <math.h> /* for the float overloads */
}
#endif

/* The code below uses the names of these macros. */
#pragma push_macro("number")
#undef number

#if FLOAT_PRECISION == 32
typedef float FLOAT;
#define FLOAT_SELECT(at32, at64) at32
#elif FLOAT_PRECISION == 64
typedef double FLOAT;
#define FLOAT_SELECT(at32, at64) at64
#else
#error "FLOAT_PRECISION must be 32 or 64"
#endif

/* The scanf conversion: "%" FLOAT_SCN */
#define FLOAT_SCN FLOAT_SELECT("f", "lf")
#define FLOAT2 FLOAT_SELECT(float2, double2)
#define FLOAT_EPSILON FLOAT_SELECT(FLT_EPSILON, DBL_EPSILON)
#define FLOAT_add_rn FLOAT_SELECT(__fadd_rn, __dadd_rn)
#define FLOAT_sqrt FLOAT_SELECT(sqrtf, sqrt)
#define make_FLOAT2 FLOAT_SELECT(make_float2, make_double2)

/* Binary files hold double at every precision. */
#if FLOAT_PRECISION == 64
#define FLOAT_fread fread
#define FLOAT_fwrite fwrite
#else
#include <stdio.h>
static inline size_t FLOAT_fread(void *data, size_t size, size_t count, FILE *file) {
  size_t done = 0;
  double number;
  while (done < size * count / sizeof(FLOAT) && fread(&number, sizeof number, 1, file))
    ((FLOAT *)data)[done++] = (FLOAT)number;
  return size ? done * sizeof(FLOAT) / size : 0;
}
static inline size_t FLOAT_fwrite(const void *data, size_t size, size_t count, FILE *file) {
  size_t done = 0;
  for (; done < size * count / sizeof(FLOAT); ++done) {
    double number = (double)((const FLOAT *)data)[done];
    if (!fwrite(&number, sizeof number, 1, file))
      break;
  }
  return size ? done * sizeof(FLOAT) / size : 0;
}
#endif
#pragma pop_macro("number")

#endif
