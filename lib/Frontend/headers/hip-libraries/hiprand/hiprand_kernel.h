#include "../renamed/hiprand_kernel.h"
