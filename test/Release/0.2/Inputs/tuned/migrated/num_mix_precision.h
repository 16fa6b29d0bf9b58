/* floatclean precision header, format 2, from double. */
/* The precisions that `floatclean tune` chose.
 * To get the original back, compile every file with -DNUM_ALL_DOUBLE.
 *
 * On the inputs that were tested, the error is at most 1e-5.
 * To test another input, run `floatclean tune` again with that.
 */
#ifdef NUM_ALL_DOUBLE
#define NUM_LO_PRECISION 64
#endif

#ifndef NUM_LO_PRECISION_H_INCLUDED
#define NUM_LO_PRECISION_H_INCLUDED

#ifndef NUM_LO_PRECISION
#define NUM_LO_PRECISION 32
#endif

#if NUM_LO_PRECISION == 32
typedef float num_lo;
#define NUM_LO_SELECT(at32, at64) at32
#elif NUM_LO_PRECISION == 64
typedef double num_lo;
#define NUM_LO_SELECT(at32, at64) at64
#else
#error "NUM_LO_PRECISION must be 32 or 64"
#endif

/* The scanf conversion: "%" NUM_LO_SCN */
#define NUM_LO_SCN NUM_LO_SELECT("f", "lf")

/* Around a type that the project switches itself. At 64, both leave it alone. */
#if NUM_LO_PRECISION == 64
#define NUM_LO_KEPT(type) type
#define NUM_LO_OR(type) type
#else
#define NUM_LO_KEPT(type) double
#define NUM_LO_OR(type) num_lo
#endif

#define NUM_LO_PROGRAM NUM_LO_precision_4296322b
/* Stops a program whose files were compiled at different precisions. */
#if defined(__GNUC__) && defined(__ELF__) && !defined(__CUDA_ARCH__) && !defined(__CUDACC_RTC__)
#ifdef __cplusplus
extern "C" {
#endif
extern int NUM_LO_PROGRAM;
__attribute__((__weak__, __visibility__("default"))) int NUM_LO_PROGRAM = NUM_LO_PRECISION;
extern void NUM_LO_stop(int, const char *, ...) __asm__("errx");
__attribute__((__constructor__)) static void NUM_LO_check_precision(void) {
  if (NUM_LO_PROGRAM != NUM_LO_PRECISION)
    NUM_LO_stop(1, "files were compiled with NUM_LO_PRECISION=%d and =%d", NUM_LO_PROGRAM, NUM_LO_PRECISION);
}
#ifdef __cplusplus
}
#endif
#endif

#endif
