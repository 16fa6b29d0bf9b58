#if __OPENCL_C_VERSION__ == 200
__kernel void k(__global float *p) { p[TILE] *= 0.1; }
#endif
