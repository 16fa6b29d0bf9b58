/* floatclean precision header, format 1, from float.
 * Compile every file with the same -DREAL_T_PRECISION=32 or 64.
 * `floatclean migrate` may write this file again; it keeps the default. */
#ifndef REAL_T_PRECISION_H_INCLUDED
#define REAL_T_PRECISION_H_INCLUDED

#ifndef REAL_T_PRECISION
#define REAL_T_PRECISION 32
#endif

#if REAL_T_PRECISION == 32
typedef float real_t;
#define REAL_T_SELECT(at32, at64) at32
#elif REAL_T_PRECISION == 64
typedef double real_t;
#define REAL_T_SELECT(at32, at64) at64
#else
#error "REAL_T_PRECISION must be 32 or 64"
#endif

/* The scanf conversion: "%" REAL_T_SCN */
#define REAL_T_SCN REAL_T_SELECT("f", "lf")
#define REAL_T_fast_exp REAL_T_SELECT(__expf, exp)

#endif
