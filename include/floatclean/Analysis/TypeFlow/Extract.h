// Reads the type-flow facts off a syntax tree.

#ifndef FLOATCLEAN_ANALYSIS_TYPEFLOW_EXTRACT_H
#define FLOATCLEAN_ANALYSIS_TYPEFLOW_EXTRACT_H

#include "floatclean/Analysis/TypeFlow/Facts.h"

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace floatclean::typeflow {

struct ExtractOptions {
  Precision Source = Precision::Double;
  /// The new type may be a class.
  bool DoubleSingle = false;
  bool FastMath = false;
  /// The new type's name.
  std::string Name;
  /// The header that defines it, if an earlier run wrote one.
  std::string Header;
};

Facts extractFacts(clang::ASTContext &AST, clang::Preprocessor &PP,
                   const ExtractOptions &Options);

} // namespace floatclean::typeflow

#endif
