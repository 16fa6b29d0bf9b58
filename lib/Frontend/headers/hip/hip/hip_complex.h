#pragma once
#include "hip_runtime.h"
#include "renamed/hipComplex.h"
