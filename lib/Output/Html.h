// What the pages of `report` and `tune` share. Their styles are in Page.html.

#ifndef FLOATCLEAN_LIB_OUTPUT_HTML_H
#define FLOATCLEAN_LIB_OUTPUT_HTML_H

#include "floatclean/Core/SourceFile.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/raw_ostream.h"
#include <map>

namespace floatclean {

/// Any bytes as text that is safe in an element or in a quoted attribute.
std::string htmlText(llvm::StringRef Bytes);

void printPage(llvm::raw_ostream &OS, llvm::StringRef Title,
               llvm::function_ref<void()> PrintContent);

struct MarkedLine {
  /// Those of its row, as in ` class='x'`.
  std::string Attributes;
  /// Rows to put below it.
  std::string Notes;
};

/// A heading and a table of lines. Of a long file, only those near a mark.
void printSourceTable(llvm::raw_ostream &OS, llvm::StringRef File,
                      const SourceFile &Source,
                      const std::map<unsigned, MarkedLine> &Marked);

/// A logarithmic axis of a chart. Values beyond it are drawn on its ends.
struct Axis {
  int LowestPower, HighestPower;
  double Start, End;

  double operator()(double Value) const;
};

void printLabel(llvm::raw_ostream &OS, double X, double Y,
                llvm::StringRef Anchor, llvm::StringRef Text);
void printLine(llvm::raw_ostream &OS, llvm::StringRef Class, double X1,
               double Y1, double X2, double Y2);

} // namespace floatclean

#endif
