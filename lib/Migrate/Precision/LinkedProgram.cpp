#include "floatclean/Migrate/LinkedProgram.h"

using namespace llvm;

namespace floatclean::typeflow {

bool ProgramFile::isInactive(unsigned Offset) const {
  return !Inactive || any_of(*Inactive, [&](Span Branch) {
    return Branch.Offset <= Offset && Offset < Branch.end();
  });
}

StringRef LinkedProgram::text(Span Where) const {
  if (!Where)
    return "";
  return Contents[Where.File].Source->text().substr(Where.Offset, Where.Length);
}

bool LinkedProgram::isInMacro(Span Where) const {
  ArrayRef<RawLine> Lines = Contents[Where.File].Lines;
  const RawLine *Line = partition_point(
      Lines, [&](const RawLine &Each) { return Each.End <= Where.Offset; });
  return Line != Lines.end() && Line->directive() == "define";
}

unsigned LinkedProgram::lineOf(Span Where) const {
  return Where ? Contents[Where.File].Source->lineOf(Where.Offset) : 0;
}

ReviewItem LinkedProgram::reviewItem(Span Where, const Twine &Reason,
                                     Span Cause) const {
  if (fileLineOf(Cause) == fileLineOf(Where))
    Cause = {};
  return {Files[Where.File], lineOf(Where), Reason.str(), Files[Cause.File],
          lineOf(Cause)};
}

} // namespace floatclean::typeflow
