// ReadState.h describes the analysis.

#include "floatclean/Analysis/TypeFlow/Extract.h"
#include "ReadDeclarations.h"
#include "ReadObjects.h"
#include "ReadTags.h"
#include "floatclean/Syntax/Macros.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

void readTree(SlotTable &Slots, Preprocessor &PP) {
  ReadState State(Slots);
  Slots.ReadExpression = [&](const Expr &Node) {
    return readObject(State, Node);
  };
  readMpiStub(Slots);
  for (const Decl *Declared : Slots.AST.getTraversalScope())
    readDeclaration(State, *Declared);
  Slots.ReadExpression = nullptr;

  for (CharSourceRange Branch : inactiveBranches(PP))
    if (Span Skipped = Slots.Text.bytes(Branch))
      Slots.Result.Skipped.push_back(Skipped);
}

std::vector<uint64_t> hashDeviceUses(const Facts &Found) {
  std::vector<uint64_t> Hashes;
  auto Count = [&](Span Where) {
    Hashes.push_back(llvm::xxh3_64bits(Found.Files[Where.File]) + Where.Offset);
  };
  for (const Declaration &Each : Found.Declarations)
    if (Each.OnDevice || Found.Scopes[Each.Owner].OnDevice)
      Count(Each.Where);
  llvm::DenseSet<SlotId> OfOtherType;
  for (const Pin &Each : Found.Pins)
    if (Each.Why == Concern::OtherType)
      OfOtherType.insert(Each.Kept);
  for (const Expression &Each : Found.Expressions)
    for (const Node &Operand : Each.Nodes)
      if (Operand.Type && !OfOtherType.contains(Operand.Type) &&
          Found.Scopes[Each.Owner].OnDevice)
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
