/* floatclean precision header, format 2, from double. */
/* The precisions that `floatclean tune` chose.
 * To get the original back, compile every file with -DFLOAT_ALL_DOUBLE.
 *
 * On the inputs that were tested, the error is at most 1e-6.
 * To test another input, run `floatclean tune` again with that.
 *
 * In double, since float here gives NaN or infinity, and double-single here gives NaN or infinity:
 *   grow::size
 *
 * In double-single, since float here gives 5e-2:
 *   drift::place
 */
#ifdef FLOAT_ALL_DOUBLE
#define FLOAT_LO_PRECISION 64
#define FLOAT_MID_PRECISION 64
#endif

#ifndef FLOAT_HI_DEFINED
#define FLOAT_HI_DEFINED
typedef double FLOAT_HI;
#endif

#ifndef FLOAT_LO_PRECISION_H_INCLUDED
#define FLOAT_LO_PRECISION_H_INCLUDED

#ifndef FLOAT_LO_PRECISION
#define FLOAT_LO_PRECISION 32
#endif

#if FLOAT_LO_PRECISION == 32
typedef float FLOAT_LO;
#define FLOAT_LO_SELECT(at32, at64) at32
#elif FLOAT_LO_PRECISION == 64
typedef double FLOAT_LO;
#define FLOAT_LO_SELECT(at32, at64) at64
#else
#error "FLOAT_LO_PRECISION must be 32 or 64"
#endif

/* The scanf conversion: "%" FLOAT_LO_SCN */
#define FLOAT_LO_SCN FLOAT_LO_SELECT("f", "lf")

#define FLOAT_LO_PROGRAM FLOAT_LO_precision_91353e26
/* Stops a program whose files were compiled at different precisions. */
#if defined(__GNUC__) && defined(__ELF__) && !defined(__CUDA_ARCH__) && !defined(__CUDACC_RTC__)
#ifdef __cplusplus
extern "C" {
#endif
extern int FLOAT_LO_PROGRAM;
__attribute__((__weak__, __visibility__("default"))) int FLOAT_LO_PROGRAM = FLOAT_LO_PRECISION;
extern void FLOAT_LO_stop(int, const char *, ...) __asm__("errx");
__attribute__((__constructor__)) static void FLOAT_LO_check_precision(void) {
  if (FLOAT_LO_PROGRAM != FLOAT_LO_PRECISION)
    FLOAT_LO_stop(1, "files were compiled with FLOAT_LO_PRECISION=%d and =%d", FLOAT_LO_PROGRAM, FLOAT_LO_PRECISION);
}
#ifdef __cplusplus
}
#endif
#endif

#endif

#ifndef FLOAT_MID_PRECISION_H_INCLUDED
#define FLOAT_MID_PRECISION_H_INCLUDED

#ifndef FLOAT_MID_PRECISION
#define FLOAT_MID_PRECISION 48
#endif

#if FLOAT_MID_PRECISION == 32
typedef float FLOAT_MID;
#define FLOAT_MID_SELECT(at32, at64, at48) at32
#define FLOAT_MID_SCAN(function) function
#define FLOAT_MID_IMPLICIT
#elif FLOAT_MID_PRECISION == 64 || (FLOAT_MID_PRECISION == 48 && !defined(__cplusplus))
typedef double FLOAT_MID;
#define FLOAT_MID_SELECT(at32, at64, at48) at64
#define FLOAT_MID_SCAN(function) function
#define FLOAT_MID_IMPLICIT
#elif FLOAT_MID_PRECISION == 48
extern "C++" {
#include "floatclean/double_single.h"
typedef floatclean::double_single FLOAT_MID;

/* scanf reads into a double, which is stored when the call has returned. */
template <class Argument> struct FLOAT_MID_scan_argument {
  Argument argument;
  Argument get() { return argument; }
};
template <> struct FLOAT_MID_scan_argument<FLOAT_MID *> {
  FLOAT_MID *target;
  double before, after;
  FLOAT_MID_scan_argument(FLOAT_MID *p) : target(p), before(double(*p)), after(before) {}
  ~FLOAT_MID_scan_argument() { if (!(after == before)) *target = after; }
  double *get() { return &after; }
};
}
#define FLOAT_MID_SCAN(function) \
  [](auto... a_) { return function(FLOAT_MID_scan_argument<decltype(a_)>{a_}.get()...); }
#define FLOAT_MID_IMPLICIT floatclean::implicitly
#define FLOAT_MID_SELECT(at32, at64, at48) at48
#define FLOAT_MID_LIMIT(which) (std::numeric_limits<FLOAT_MID>::which)()
#else
#error "FLOAT_MID_PRECISION must be 32, 48 or 64"
#endif

/* The scanf conversion: FLOAT_MID_SCAN(scanf)("%" FLOAT_MID_SCN, &x) */
#define FLOAT_MID_SCN FLOAT_MID_SELECT("f", "lf", "lf")

#define FLOAT_MID_PROGRAM FLOAT_MID_precision_91353e26
/* Stops a program whose files were compiled at different precisions. */
#if defined(__GNUC__) && defined(__ELF__) && !defined(__CUDA_ARCH__) && !defined(__CUDACC_RTC__)
#ifdef __cplusplus
extern "C" {
#endif
extern int FLOAT_MID_PROGRAM;
__attribute__((__weak__, __visibility__("default"))) int FLOAT_MID_PROGRAM = FLOAT_MID_PRECISION;
extern void FLOAT_MID_stop(int, const char *, ...) __asm__("errx");
__attribute__((__constructor__)) static void FLOAT_MID_check_precision(void) {
  if (FLOAT_MID_PROGRAM != FLOAT_MID_PRECISION)
    FLOAT_MID_stop(1, "files were compiled with FLOAT_MID_PRECISION=%d and =%d", FLOAT_MID_PROGRAM, FLOAT_MID_PRECISION);
}
#ifdef __cplusplus
}
#endif
#endif

#endif
