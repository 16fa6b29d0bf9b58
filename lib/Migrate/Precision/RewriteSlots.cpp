// The edits that follow from a slot's type alone: `double` itself, library
// names, declarations that must be split, scanf formats and binary files.

#include "Rewriter.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

/// `double t0, x;` becomes `double t0; FLOAT x;`.
void splitDeclarations(Rewriter &Out) {
  const LinkedProgram &Program = Out.Program;
  std::map<Span, SlotId> Commas;
  for (auto [Id, Each] : enumerate(Program.Slots))
    if (Each.What == Slot::Kind::Declarator)
      Commas[Each.Where] = Id;
  // The latest declarator of each declaration, by the slot of its type.
  DenseMap<SlotId, SlotId> Latest;
  for (auto [Comma, Id] : Commas) {
    const Slot &TheSlot = Program.Slots[Id];
    SlotId Previous = std::exchange(Latest[TheSlot.Related], Id);
    TypeId Wanted = Out.typeOf(Id);
    if (Wanted == Out.typeOf(Previous ? Previous : TheSlot.Related))
      continue;
    StringRef Specifiers =
        Program.text(TheSlot.Specifiers)
            .drop_back(Program.Slots[TheSlot.Related].Where.Length);
    bool Spaced = Program.text({Comma.File, Comma.end(), 1}).trim().empty();
    Out.replace(Comma, "; " + Specifiers.str() +
                           Out.spellType(TheSlot.Related, Wanted) +
                           (Spaced ? "" : " "));
  }
}

/// `scanf("%lf", &x)` becomes `scanf("%" FLOAT_SCN, &x)`.
void rewriteScan(Rewriter &Out, const ByteAccess &Use) {
  TypeId Type = Out.typeOf(Use.Data);
  PrecisionHeader &Header = Out.headerOf(Type);
  if (Span Where = Use.Where; Where && Out.Program.isInMacro(Where)) {
    // `printf` may use the macro too, and there the letter matters.
    Header.HasScanLength = true;
    Out.replace(Where, Header.expand("\" @_SCN_LENGTH \"") +
                           Out.Program.text(Where).back());
  } else if (Where) {
    bool EndsString = Out.Program.text({Where.File, Where.end(), 1}) == "\"";
    Where.Length += EndsString;
    Out.replace(Where, Header.expand(EndsString ? "\" @_SCN" : "\" @_SCN \""));
  }
  // One call may read several classes, each of which needs its wrapper.
  std::string Wrapper = Header.expand("@_SCAN(");
  if (Header.WithDoubleSingle &&
      !Out.Program.textBefore(Use.Callee).ends_with(Wrapper))
    Out.wrap(Use.Callee, Wrapper, ")", /*Layer=*/Type);
}

/// `out.write(p, n)` becomes `out.write(FLOAT_FILE_BYTES(p, n))`, or the
/// reverse.
void rewriteStreamWrite(Rewriter &Out, const ByteAccess &Use) {
  TypeId Type =
      Out.changes(Use.Data) ? Out.typeOf(Use.Data) : Out.earlierType();
  if (Type == AsWritten)
    return;
  PrecisionHeader &Header = Out.headerOf(Type);
  std::string Opening = Header.expand("@_FILE_BYTES(");
  bool IsWrapped = Out.Program.text(Use.Where).starts_with(Opening);
  if (Out.changes(Use.Data) && !IsWrapped) {
    Header.ConvertsStreams = true;
    Out.wrap(Use.Where, Opening, ")");
  } else if (!Out.changes(Use.Data) && IsWrapped) {
    Out.replace({Use.Where.File, Use.Where.Offset, unsigned(Opening.size())},
                "");
    Out.replace({Use.Where.File, Use.Where.end() - 1, 1}, "");
  }
}

void rewriteFileTransfer(Rewriter &Out, const ByteAccess &Use) {
  if (Use.What == ByteAccess::Kind::StreamWrite)
    rewriteStreamWrite(Out, Use);
  if (!Out.changes(Use.Data))
    return;
  PrecisionHeader &Header = Out.headerOf(Out.typeOf(Use.Data));
  if (Use.What != ByteAccess::Kind::StreamWrite) {
    Header.ConvertsFiles = true;
    Out.replace(Use.Where,
                Header.expand(Use.What == ByteAccess::Kind::Read ? "@_fread"
                                                                 : "@_fwrite"));
  }
  Out.addReview({Concern::Behaviour,
                 "binary I/O: the file still holds " +
                     keywordOf(Out.Source).str() +
                     ", and each number is converted",
                 Use.Where, Out.Found.GroupOfSlot[Use.Data]});
}

/// `bytes` becomes `bytes / sizeof(double) * sizeof(FLOAT)`.
void scaleUntiedSizes(Rewriter &Out) {
  auto SizeOf = [&](GroupId Id) {
    TypeId Type = Out.Solved.Decisions[Id].Type;
    return "sizeof(" +
           (Type == AsWritten ? keywordOf(Out.Source).str()
                              : Out.Solved.type(Type).Name) +
           ")";
  };
  for (const UntiedSize &Each : Out.Found.UntiedSizes)
    if (SizeOf(Each.Size) != SizeOf(Each.Data))
      Out.wrap(Each.Where, "",
               " / " + SizeOf(Each.Size) + " * " + SizeOf(Each.Data));
}

} // namespace

void rewriteSlots(Rewriter &Out) {
  const LinkedProgram &Program = Out.Program;
  std::set<Span> Adopted;
  for (const AdoptedAlias &Alias : Out.Solved.Adopted) {
    Adopted.insert(Alias.Keyword);
    if (Alias.Definition)
      Out.replace(Alias.Definition, "");
    else
      Out.replace(Alias.Keyword, "::" + Out.headerOf(Alias.Type).Name);
  }
  for (auto [Id, Each] : enumerate(Program.Slots)) {
    if (!Each.Where || Each.What == Slot::Kind::Declarator ||
        Adopted.contains(Each.Where))
      continue;
    if (Each.What != Slot::Kind::Name || Program.IsSettled[Id])
      Out.replace(Each.Where, Out.spellType(Id, Out.typeOf(Id)));
    else if (Out.changes(Id))
      Out.rename(Each.Where, Out.typeOf(Id));
  }
  splitDeclarations(Out);
  scaleUntiedSizes(Out);
  for (const ByteAccess &Use : Program.ByteAccesses)
    if (Use.isFileTransfer())
      rewriteFileTransfer(Out, Use);
    else if (!Use.isSized() && Out.changes(Use.Data))
      rewriteScan(Out, Use);
  for (const Addition &Each : Program.Additions)
    if (Out.changes(Each.Subject))
      Out.wrap(
          Each.After, "",
          Program.Contents[Each.After.File].Source->text().detectEOL().str() +
              Each.Line);
}

} // namespace floatclean::typeflow
