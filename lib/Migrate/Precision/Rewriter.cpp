#include "Rewriter.h"

using namespace llvm;

namespace floatclean::typeflow {

Rewriter::Rewriter(const LinkedProgram &Program, const Groups &Found,
                   const Assignment &Solved)
    : Program(Program), Found(Found), Solved(Solved),
      Source(Program.Options.Source) {
  const std::optional<PrecisionHeader> &Earlier = Program.Options.Earlier;
  for (const NamedType &Type : Solved.Types) {
    PrecisionHeader &Header = Headers.emplace_back(
        PrecisionHeader{.Name = Type.Name, .Origin = Source});
    if (Earlier && Earlier->Name == Type.Name) {
      assert((Type.mayBeClass() || !Earlier->WithDoubleSingle) &&
             "a type cannot lose a setting that code may rely on");
      Header = *Earlier;
      EarlierType = Headers.size();
    }
    Header.Default = Type.Default;
    Header.WithDoubleSingle = Type.mayBeClass();
    ClassCount += Type.mayBeClass();
  }
}

bool Rewriter::isFrozen(unsigned File) const {
  const ProgramFile &TheFile = Program.Contents[File];
  return File && (!TheFile.IsSelected ||
                  (TheFile.ReadAsC && ClassCount == Headers.size()));
}

void Rewriter::replace(Span Where, std::string Text) {
  if (Program.Contents[Where.File].IsSelected && Program.text(Where) != Text)
    Edits[Where.File].replace(rangeOf(Where), std::move(Text));
}

void Rewriter::wrap(Span Where, std::string Before, std::string After,
                    unsigned Layer) {
  if (Program.Contents[Where.File].IsSelected && Where.Length > 0)
    Edits[Where.File].wrap(rangeOf(Where), std::move(Before), std::move(After),
                           Layer);
}

void Rewriter::rename(Span Where, TypeId Type) {
  const ProgramFile &File = Program.Contents[Where.File];
  StringRef Written = Program.text(Where);
  StringRef Name = Written.substr(Written.rfind(':') + 1).trim();
  std::optional<NameFamily> Family = findFamily(Name, Source);
  if (!Family || !File.IsSelected)
    return;
  PrecisionHeader &Header = headerOf(Type);
  if (Family->What != NameFamily::Kind::Math)
    return replace(Where, Header.define(*Family));

  bool HasOneName = Family->Float == Family->Double;
  Header.UsesMath |= !File.ReadAsC;
  if (!HasOneName && (File.ReadAsC || !Family->Overloaded))
    replace(Where, Header.define(*Family));
  else if (anyTypeMayBeClass()) // Only an unqualified call finds its overloads.
    replace(Where, Family->Double);
  else
    replace(Where, (Written.drop_back(Name.size()) + Family->Double).str());
}

void Rewriter::addReview(Span Where, const Twine &Reason, Span Cause) {
  if (Program.Contents[Where.File].IsSelected)
    Review.insert(Program.reviewItem(Where, Reason, Cause));
}

std::map<unsigned, std::vector<Edit>> Rewriter::editsByFile() const {
  std::map<unsigned, std::vector<Edit>> Result;
  for (const auto &[File, InFile] : Edits)
    Result[File] = InFile.edits();
  return Result;
}

} // namespace floatclean::typeflow
