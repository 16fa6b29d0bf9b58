#include "floatclean/Analysis/Memory/AdjacentRuns.h"
#include "floatclean/Checks/Check.h"
#include "floatclean/Support/Wording.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace floatclean {
namespace {

constexpr llvm::StringRef Explanation = R"(
A struct of 8 bytes, or of a multiple of 16, is read from or written to global
memory field by field. By default a struct has the alignment of its widest
field. nvcc never uses an access wider than the alignment, even to copy the
whole struct.

    struct Quad { float a, b, c, d; };
    Quad q = quads[i];  // four loads; one with `struct alignas(16) Quad`

The finding is a note if the struct is only read, or if at most two fields would
fit in one access, since the gain is then small.

The fix adds `alignas`. It is unsafe for two reasons: it can change the layout
of structs that contain this one, and any pointer that is cast to this type must
then be aligned too.

AMD's compiler needs no alignment, so the check is silent for its cards.
)";

/// Whether its author may change it, and has not asked for a tight layout.
bool canBeAligned(const RecordDecl &Record) {
  return !isLibraryCode(Record) && !Record.hasAttr<PackedAttr>() &&
         !Record.hasAttr<MaxFieldAlignmentAttr>();
}

/// Whether the accesses, which are all to one struct, fill one wider access.
bool fillWiderAccess(llvm::ArrayRef<const MemoryAccess *> Parts,
                     const StructView &Struct) {
  int64_t Width = std::max<int64_t>(2 * Struct.Alignment, NarrowestWideAccess);
  // For the loads and the stores of each wider access: their sizes by offset.
  std::map<std::pair<bool, int64_t>, std::map<int64_t, int64_t>> Covered;
  for (const MemoryAccess *Part : Parts) {
    if (Part->Size >= Width)
      return true;
    int64_t Offset = Part->start() - Struct.Start;
    Covered[{Part->isStore(), Offset / Width}][Offset] = Part->Size;
  }
  return llvm::any_of(llvm::make_second_range(Covered), [&](const auto &Sizes) {
    return llvm::sum_of(llvm::make_second_range(Sizes)) >= Width;
  });
}

/// Whether it is declared in a header in the way of C, where `alignas` cannot
/// stand after `struct`.
bool mayBeReadAsC(const RecordDecl &Record, const TextSpan &Keyword) {
  return Record.getLangOpts().OpenCL ||
         (StringRef(Keyword.File).ends_with(".h") &&
          (Record.isExternCContext() ||
           Keyword.before().rtrim().ends_with("typedef")));
}

/// An error says why there is no fix.
llvm::Expected<Fix> addAlignment(const RecordDecl &Record, int64_t Alignment) {
  if (Record.hasAttr<AlignedAttr>())
    return llvm::createStringError(
        "the struct already has an alignment; raise that");
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  if (Class && Class->getTemplateInstantiationPattern())
    return llvm::createStringError(
        "the struct is a template, whose size depends on its arguments");
  std::optional<TextSpan> Keyword =
      spanOf(Record.getInnerLocStart(), Record.getASTContext());
  if (!Keyword || Keyword->Text != Record.getKindName())
    return llvm::createStringError("the struct is declared by a macro");
  return Fix{
      {Keyword->insertAfter(llvm::formatv(mayBeReadAsC(Record, *Keyword)
                                              ? " __attribute__((aligned({0})))"
                                              : " alignas({0})",
                                          Alignment))},
      Hazard{Hazard::Kind::DeclaredType,
             "it changes the layout of whatever contains the struct, and every "
             "pointer to it must be aligned"}};
}

StructView commonStruct(llvm::ArrayRef<const MemoryAccess *> Parts) {
  std::optional<StructView> Struct = structOf(*Parts.front());
  assert(Struct && "only the parts of structs are gathered");
  return *Struct;
}

/// The struct that `Part` is of, if more alignment could widen the access.
std::optional<StructView> underalignedStructOf(const MemoryAccess &Part) {
  std::optional<StructView> Struct = structOf(Part);
  int64_t Wanted = Struct ? Struct->wantedAlignment() : 0;
  if (!Wanted || !canBeAligned(*Struct->Record) || Part.FollowsAlignmentTest)
    return std::nullopt;
  // `alignas` would be a lie about a struct at an odd offset in a buffer.
  Multiple Start = commonMultiple(Part.Addr.Offset.symbolMultiple(),
                                  Multiple::of(Struct->Start));
  return Start.allows(Wanted) ? Struct : std::nullopt;
}

Finding describe(llvm::ArrayRef<const MemoryAccess *> Parts,
                 const ASTContext &AST) {
  StructView Struct = commonStruct(Parts);
  const RecordDecl &Record = *Struct.Record->getDefinition();
  const NamedDecl *Name = Record.getTypedefNameForAnonDecl();
  Finding Found = placeFinding(Parts, AST);
  Found.WideBytes = Struct.wantedAlignment();
  Found.Level =
      levelOfJoining(Found.WideBytes / Struct.Alignment,
                     llvm::any_of(Parts, std::mem_fn(&MemoryAccess::isStore)));
  Found.Message = llvm::formatv(
      "'{0}' has {1} bytes but an alignment of {2}, so it is accessed {3} at a "
      "time; 'alignas({4})' allows {4}",
      (Name ? Name : &Record)->getNameAsString(), Struct.Size, Struct.Alignment,
      counted(Struct.Alignment, "byte"), Found.WideBytes);
  Found.Related.push_back(
      {placeOf(Record.getLocation(), AST), "declared here"});
  if (llvm::Expected<Fix> Aligned = addAlignment(Record, Found.WideBytes))
    Found.SuggestedFix = std::move(*Aligned);
  else
    Found.NoFix = llvm::toString(Aligned.takeError());
  return Found;
}

void run(CheckContext &Context) {
  if (Context.TheTarget.joinsUnaligned())
    return;
  AccessGroups Found;
  for (const AccessTrace &Trace : Context.get<MemoryTraces>().Traces)
    for (const Neighbourhood &Near : Trace.Neighbourhoods) {
      if (!Near.front()->isGlobalPerThread())
        continue;
      llvm::MapVector<std::pair<const RecordDecl *, int64_t>, Neighbourhood>
          Structs;
      for (const MemoryAccess *Part : Near)
        if (std::optional<StructView> Struct = underalignedStructOf(*Part))
          Structs[{Struct->Record, Struct->Start}].push_back(Part);
      for (const Neighbourhood &Parts : llvm::make_second_range(Structs))
        if (StructView Struct = commonStruct(Parts);
            fillWiderAccess(Parts, Struct))
          Found.add(Parts, Struct.Record);
    }
  for (const AccessGroups::Group &Group : Found.groups())
    Context.report(*Group.Frame->Function,
                   describe(Group.Accesses, Context.Code.AST));
}

} // namespace

const Check MemoryUnderalignedStruct = {
    {"memory-underaligned-struct", CheckFamily::Memory, Severity::Warning,
     "A struct that is accessed field by field because it lacks alignas",
     Explanation.trim()},
    run};

} // namespace floatclean
