#ifndef FLOATCLEAN_LIB_TUNE_CARD_H
#define FLOATCLEAN_LIB_TUNE_CARD_H

#include "floatclean/Core/Target.h"

namespace floatclean::tune {

/// The architecture of this machine's first GPU, as nvidia-smi tells it.
std::optional<GpuArch> findInstalledCard();

} // namespace floatclean::tune

#endif
