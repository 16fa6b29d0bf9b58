#include "FlowReader.h"
#include "clang/Lex/PreprocessingRecord.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace floatclean::typeflow {

Facts extractFacts(ASTContext &AST, Preprocessor &PP,
                   const ExtractOptions &Options) {
  SlotTable Slots(AST, PP, Options);
  FlowReader Reader(Slots);
  for (const Decl *Declared : AST.getTraversalScope())
    Reader.declaration(*Declared);

  if (PreprocessingRecord *Record = PP.getPreprocessingRecord())
    for (SourceRange Branch : Record->getSkippedRanges())
      if (Span Skipped = Slots.Text.bytes(Branch.getBegin(), 0)) {
        Skipped.Length =
            Slots.Text.bytes(Branch.getEnd(), 0).Offset - Skipped.Offset;
        Slots.Result.Skipped.push_back(Skipped);
      }
  return std::move(Slots.Result);
}

} // namespace floatclean::typeflow
