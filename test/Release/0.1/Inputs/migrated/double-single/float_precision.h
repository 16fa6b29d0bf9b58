/* floatclean precision header, format 1, from double.
 * Compile every file with the same -DFLOAT_PRECISION=32, 48 or 64.
 * `floatclean migrate` may write this file again; it keeps the default. */
#ifndef FLOAT_PRECISION_H_INCLUDED
#define FLOAT_PRECISION_H_INCLUDED

#ifndef FLOAT_PRECISION
#define FLOAT_PRECISION 48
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
#define FLOAT_SELECT(at32, at64, at48) at32
#define FLOAT_SCAN(function) function
#define FLOAT_IMPLICIT
#elif FLOAT_PRECISION == 64 || (FLOAT_PRECISION == 48 && !defined(__cplusplus))
typedef double FLOAT;
#define FLOAT_SELECT(at32, at64, at48) at64
#define FLOAT_SCAN(function) function
#define FLOAT_IMPLICIT
#elif FLOAT_PRECISION == 48
extern "C++" {
#include "floatclean/double_single.h"
typedef floatclean::double_single FLOAT;

/* scanf reads into a double, which is stored when the call has returned. */
template <class Argument> struct FLOAT_scan_argument {
  Argument argument;
  Argument get() { return argument; }
};
template <> struct FLOAT_scan_argument<FLOAT *> {
  FLOAT *target;
  double before, after;
  FLOAT_scan_argument(FLOAT *p) : target(p), before(double(*p)), after(before) {}
  ~FLOAT_scan_argument() { if (!(after == before)) *target = after; }
  double *get() { return &after; }
};
}
#define FLOAT_SCAN(function) \
  [](auto... a_) { return function(FLOAT_scan_argument<decltype(a_)>{a_}.get()...); }
#define FLOAT_IMPLICIT floatclean::implicitly
#define FLOAT_SELECT(at32, at64, at48) at48
#define FLOAT_LIMIT(which) (std::numeric_limits<FLOAT>::which)()
#else
#error "FLOAT_PRECISION must be 32, 48 or 64"
#endif

/* The scanf conversion: FLOAT_SCAN(scanf)("%" FLOAT_SCN, &x) */
#define FLOAT_SCN FLOAT_SELECT("f", "lf", "lf")
#define FLOAT2 FLOAT_SELECT(float2, double2, floatclean::double_single2)
#define FLOAT_EPSILON FLOAT_SELECT(FLT_EPSILON, DBL_EPSILON, FLOAT_LIMIT(epsilon))
#define FLOAT_add_rn FLOAT_SELECT(__fadd_rn, __dadd_rn, FLOAT_ADD)
#define make_FLOAT2 FLOAT_SELECT(make_float2, make_double2, floatclean::make_double_single2)
#define FLOAT_ADD(a, b) (FLOAT(a) + FLOAT(b))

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
