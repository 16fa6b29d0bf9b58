#include "../renamed/hiprand.h"
