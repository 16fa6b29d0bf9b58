#pragma once
#define number 2
#include "float_precision.h"
struct Cell { FLOAT heat, flux; };
