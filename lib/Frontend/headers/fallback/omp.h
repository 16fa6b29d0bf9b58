// GCC has this header in a folder of its own, which Clang does not search.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  int __state;
} omp_lock_t;

int omp_get_thread_num(void), omp_get_num_threads(void),
    omp_get_max_threads(void), omp_get_num_procs(void), omp_get_level(void),
    omp_get_dynamic(void), omp_get_nested(void), omp_in_parallel(void),
    omp_test_lock(omp_lock_t *);
void omp_set_num_threads(int), omp_set_dynamic(int), omp_set_nested(int),
    omp_set_max_active_levels(int), omp_init_lock(omp_lock_t *),
    omp_destroy_lock(omp_lock_t *), omp_set_lock(omp_lock_t *),
    omp_unset_lock(omp_lock_t *);
double omp_get_wtime(void), omp_get_wtick(void);

#ifdef __cplusplus
}
#endif
