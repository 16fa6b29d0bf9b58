/* floatclean precision header, format 2, from double.
 * Compile every file with the same -DFLOAT_PRECISION=32 or 64.
 * `floatclean migrate` may write this file again; it keeps the default and the options. */
#ifndef FLOAT_PRECISION_H_INCLUDED
#define FLOAT_PRECISION_H_INCLUDED

#ifndef FLOAT_PRECISION
#define FLOAT_PRECISION 64
#endif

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

/* A stream gets double at every precision: out.write(FLOAT_FILE_BYTES(data, size)) */
#if FLOAT_PRECISION == 64
#define FLOAT_FILE_BYTES(data, size) data, size
#elif defined(__cplusplus)
extern "C++" {
#include <vector>
inline std::vector<double> FLOAT_file_numbers(const void *data, size_t size) {
  std::vector<double> numbers(size / sizeof(FLOAT));
  for (size_t done = 0; done < numbers.size(); ++done)
    numbers[done] = (double)((const FLOAT *)data)[done];
  return numbers;
}
}
#define FLOAT_FILE_BYTES(start, size) \
  (const char *)FLOAT_file_numbers(start, size).data(), (size) / sizeof(FLOAT) * sizeof(double)
#endif

#define FLOAT_PROGRAM FLOAT_precision_2ac944cd
/* Stops a program whose files were compiled at different precisions. */
#if defined(__GNUC__) && defined(__ELF__) && !defined(__CUDA_ARCH__) && !defined(__CUDACC_RTC__)
#ifdef __cplusplus
extern "C" {
#endif
extern int FLOAT_PROGRAM;
__attribute__((__weak__, __visibility__("default"))) int FLOAT_PROGRAM = FLOAT_PRECISION;
extern void FLOAT_stop(int, const char *, ...) __asm__("errx");
__attribute__((__constructor__)) static void FLOAT_check_precision(void) {
  if (FLOAT_PROGRAM != FLOAT_PRECISION)
    FLOAT_stop(1, "files were compiled with FLOAT_PRECISION=%d and =%d", FLOAT_PROGRAM, FLOAT_PRECISION);
}
#ifdef __cplusplus
}
#endif
#endif

#endif
