// floatclean::double_single: a 48-bit real number made of two floats, for GPUs
// whose FP64 is slow. It reads like double, on the host and on the device.
//
// It needs nothing but C++14.
//
// Define FLOATCLEAN_DOUBLE_SINGLE_UNGUARDED for the whole program to make
// + - * / sqrt and rsqrt three instructions shorter. Where an infinity would go
// in or come out, and for sqrt(0), they then give NaN.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_H

// Some of Clang's unsafe-math flags, such as -ffp-model=fast, define no macro
// that ieee.h could test.
#if defined(__clang__) && !defined(__CUDA_ARCH__) && !defined(__AMDGCN__)
#pragma float_control(precise, on, push)
#endif

#include "double_single/error_function.h"
#include "double_single/exponentials.h"
#include "double_single/implicit.h"
#include "double_single/intrinsics.h"
#include "double_single/logarithms.h"
#include "double_single/mixed_calls.h"
#include "double_single/numeric_limits.h"
#include "double_single/operators.h"
#include "double_single/parts.h"
#include "double_single/roots.h"
#include "double_single/rounding.h"
#include "double_single/streams.h"
#include "double_single/trigonometry.h"
#include "double_single/triple.h"
#include "double_single/vectors.h"

#if defined(__clang__) && !defined(__CUDA_ARCH__) && !defined(__AMDGCN__)
#pragma float_control(pop)
#endif

#endif
