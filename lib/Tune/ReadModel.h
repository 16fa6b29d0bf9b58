#ifndef FLOATCLEAN_LIB_TUNE_READMODEL_H
#define FLOATCLEAN_LIB_TUNE_READMODEL_H

#include "Prices.h"
#include "Subject.h"

namespace floatclean::tune {

/// The model of the tuned code. `Counts` says how often each expression ran; if
/// it is empty, each counts once. Without a `Card`, all runs on the host.
Model readModel(const Subject &Code, llvm::ArrayRef<double> Counts,
                const Gpu *Card);

} // namespace floatclean::tune

#endif
