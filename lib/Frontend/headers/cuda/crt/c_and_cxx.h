#pragma once

// For declarations that C can read too.
#ifdef __cplusplus
#define __FC_BEGIN_C extern "C" {
#define __FC_END_C }
#define __FC_DEFAULT(value) = value
#else
#define __FC_BEGIN_C
#define __FC_END_C
#define __FC_DEFAULT(value)
#endif
#define __FC_ENUM(name, ...) typedef enum name { __VA_ARGS__ } name
#define __FC_HD __host__ __device__
