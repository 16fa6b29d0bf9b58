__kernel void scale(__global float *p) { p[0] = p[1] * 0.1; }
