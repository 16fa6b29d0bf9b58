#include "floatclean/Analysis/Memory/AdjacentRuns.h"
#include "floatclean/Checks/Check.h"
#include "floatclean/Support/Wording.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace floatclean {
namespace {

constexpr llvm::StringRef Explanation = R"(
A struct of 8 bytes, or of a multiple of 16, is read from or written to global
memory field by field. A struct is only as aligned as its widest field, and nvcc
makes no access wider than the alignment, even to copy the whole.

    struct Quad { float a, b, c, d; };
    Quad q = quads[i];  // four loads; one with `struct alignas(16) Quad`

The fix adds `alignas`. It is unsafe: it moves the struct inside those that
contain it, and a pointer that was cast to it must then be aligned too.
)";

/// Whether its author may change it, and has not asked for a tight layout.
bool canBeAligned(const RecordDecl &Record) {
  return !isLibraryCode(Record) && !Record.hasAttr<PackedAttr>() &&
         !Record.hasAttr<MaxFieldAlignmentAttr>();
}

/// Whether the accesses, which are all to one struct, fill one wider access.
bool fillWiderAccess(llvm::ArrayRef<const Access *> Parts,
                     const StructView &Whole) {
  int64_t Width = std::max<int64_t>(2 * Whole.Alignment, WidestAccess / 2);
  std::map<std::pair<bool, int64_t>, std::map<int64_t, int64_t>> Pieces;
  for (const Access *Part : Parts) {
    if (Part->Size >= Width)
      return true;
    int64_t Offset = Part->start() - Whole.Start;
    Pieces[{Part->isStore(), Offset / Width}][Offset] = Part->Size;
  }
  return llvm::any_of(llvm::make_second_range(Pieces), [&](const auto &Sizes) {
    return llvm::sum_of(llvm::make_second_range(Sizes)) >= Width;
  });
}

std::optional<Fix> addAlignment(const RecordDecl &Record, int64_t Alignment) {
  // The size of a template depends on its arguments.
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  if (Record.hasAttr<AlignedAttr>() ||
      (Class && Class->getTemplateInstantiationPattern()))
    return std::nullopt;
  std::optional<TextSpan> Keyword =
      spanOf(Record.getInnerLocStart(), Record.getASTContext());
  if (!Keyword || Keyword->Text != Record.getKindName())
    return std::nullopt;
  return Fix{
      {Keyword->insertAfter(llvm::formatv(" alignas({0})", Alignment))},
      Hazard{Hazard::Kind::DeclaredType,
             "it changes the layout of whatever contains the struct, and every "
             "pointer to it must be aligned"}};
}

Finding describe(llvm::ArrayRef<const Access *> Parts, const ASTContext &AST) {
  StructView Whole = *structOf(*Parts.front());
  const RecordDecl &Record = *Whole.Record->getDefinition();
  const NamedDecl *Name = Record.getTypedefNameForAnonDecl();
  Finding Found = placeFinding(Parts, AST);
  Found.WideBytes = Whole.wantedAlignment();
  Found.Message = llvm::formatv(
      "'{0}' has {1} bytes but an alignment of {2}, so it is accessed {3} at a "
      "time; 'alignas({4})' allows {4}",
      (Name ? Name : &Record)->getNameAsString(), Whole.Size, Whole.Alignment,
      counted(Whole.Alignment, "byte"), Found.WideBytes);
  Found.Related.push_back(
      {placeOf(Record.getLocation(), AST), "declared here"});
  Found.SuggestedFix = addAlignment(Record, Found.WideBytes);
  return Found;
}

void run(CheckContext &Context) {
  AccessGroups Found;
  for (const AccessTrace &Trace : Context.get<MemoryTraces>().Traces)
    for (const Neighbourhood &Near : Trace.Neighbourhoods) {
      if (!Near.front()->isGlobalPerThread())
        continue;
      llvm::MapVector<std::pair<const RecordDecl *, int64_t>, Neighbourhood>
          Structs;
      for (const Access *Part : Near)
        if (std::optional<StructView> Whole = structOf(*Part))
          if (int64_t Wanted = Whole->wantedAlignment();
              Wanted && canBeAligned(*Whole->Record) &&
              !Part->FollowsAlignmentTest &&
              commonMultiple(Part->Target.Offset.symbolMultiple(),
                             Multiple::of(Whole->Start))
                  .allows(Wanted))
            Structs[{Whole->Record, Whole->Start}].push_back(Part);
      for (const auto &[Key, Parts] : Structs)
        if (fillWiderAccess(Parts, *structOf(*Parts.front())))
          Found.add(Key.first, Parts);
    }
  for (const AccessGroups::Group &Group : Found.groups())
    Context.report(*Group.Frame->Function,
                   describe(Group.Accesses, Context.Code.AST));
}

} // namespace

const Check MemoryUnderalignedStruct = {
    {"memory-underaligned-struct", CheckFamily::Memory, Severity::Warning,
     "A struct that is accessed field by field for want of alignas",
     Explanation.trim()},
    run};

} // namespace floatclean
