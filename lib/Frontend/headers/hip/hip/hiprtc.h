#pragma once
#include "hip_runtime_api.h"

__FC_ENUM(hiprtcResult, HIPRTC_SUCCESS, HIPRTC_ERROR_COMPILATION = 6);
typedef struct _hiprtcProgram *hiprtcProgram;

__FC_BEGIN_C
const char *hiprtcGetErrorString(hiprtcResult);
hiprtcResult hiprtcCreateProgram(hiprtcProgram *, const char *, const char *,
                                 int, const char **, const char **);
hiprtcResult hiprtcCompileProgram(hiprtcProgram, int, const char **);
hiprtcResult hiprtcDestroyProgram(hiprtcProgram *);
hiprtcResult hiprtcGetProgramLog(hiprtcProgram, char *);
hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram, size_t *);
hiprtcResult hiprtcGetCode(hiprtcProgram, char *);
hiprtcResult hiprtcGetCodeSize(hiprtcProgram, size_t *);
__FC_END_C
