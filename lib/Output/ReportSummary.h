// What a report opens with, as text and as a page: one table of the kernels
// that are worth changing, and one line for the others.

#ifndef FLOATCLEAN_LIB_OUTPUT_REPORTSUMMARY_H
#define FLOATCLEAN_LIB_OUTPUT_REPORTSUMMARY_H

#include "floatclean/Verify/Results.h"

namespace floatclean {

struct SummaryRow {
  std::string Name;
  /// For each card; null where the kernel is not built for it.
  std::vector<const verify::KernelEstimate *> OnCard;
  /// The one that gains most.
  const verify::KernelEstimate *Best = nullptr;
  /// Further instantiations of its template, which have no row.
  unsigned MoreInstantiations = 0;

  /// The line to change, or else the kernel's own.
  const verify::SourceLine &line() const;
  /// As in "remove FP64, coalesce".
  std::string changes() const;
  /// What `Card` shows: the gain, after the time if the report is by time.
  std::string cell(size_t Card, verify::KernelOrder Order) const;
};

struct Summary {
  std::vector<GpuArch> Cards;
  std::vector<SummaryRow> Rows;
  /// Sentences to put below the table.
  std::vector<std::string> Others;
  /// The kernels whose details follow, in the report's order.
  std::vector<const verify::KernelEstimate *> Detailed;

  std::vector<const verify::KernelEstimate *>
  detailedOn(const GpuArch &Card) const;
};

/// The result points into `Result`.
Summary summarize(const verify::Report &Result);

} // namespace floatclean

#endif
