#include "../renamed/hipfft.h"
#define HIPFFT_BACKWARD 1
