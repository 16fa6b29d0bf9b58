#include "FlowReader.h"
#include "clang/Lex/PreprocessingRecord.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

void readTree(SlotTable &Slots, Preprocessor &PP) {
  FlowReader Reader(Slots);
  for (const Decl *Declared : Slots.AST.getTraversalScope())
    Reader.declaration(*Declared);

  if (PreprocessingRecord *Record = PP.getPreprocessingRecord())
    for (SourceRange Branch : Record->getSkippedRanges())
      if (Span Skipped = Slots.Text.bytes(Branch.getBegin(), 0)) {
        Skipped.Length =
            Slots.Text.bytes(Branch.getEnd(), 0).Offset - Skipped.Offset;
        Slots.Result.Skipped.push_back(Skipped);
      }
}

std::vector<uint64_t> hashDeviceUses(const Facts &Found) {
  std::vector<uint64_t> Hashes;
  auto Count = [&](Span Where) {
    Hashes.push_back(llvm::xxh3_64bits(Found.Files[Where.File]) + Where.Offset);
  };
  for (const Declaration &Each : Found.Declarations)
    if (Each.OnDevice || Found.Scopes[Each.Owner].OnDevice)
      Count(Each.Where);
  for (const Expression &Each : Found.Expressions)
    for (const Node &Operand : Each.Nodes)
      if (Operand.Type && Found.Scopes[Each.Owner].OnDevice)
        Count(Operand.Place);
  return Hashes;
}

Reading readPrecision(ASTContext &AST, Preprocessor &PP,
                      const ExtractOptions &Options, Precision Source) {
  ReadingOptions Follow{Options, Source, CallRule::Follow};
  SlotTable Following(AST, PP, Follow);
  readTree(Following, PP);
  Reading Result{hashDeviceUses(Following.Result), serialize(Following.Result)};
  if (Following.callRuleMatters()) {
    Following.Result = {};
    ReadingOptions Convert{Options, Source, CallRule::Convert};
    SlotTable Converting(AST, PP, Convert);
    readTree(Converting, PP);
    Result.Converting = serialize(Converting.Result);
  }
  return Result;
}

} // namespace

UnitFacts extractFacts(ASTContext &AST, Preprocessor &PP,
                       const ExtractOptions &Options) {
  return {readPrecision(AST, PP, Options, Precision::Float),
          readPrecision(AST, PP, Options, Precision::Double)};
}

} // namespace floatclean::typeflow
