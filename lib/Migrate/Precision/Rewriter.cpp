#include "Rewriter.h"

using namespace llvm;

namespace floatclean::typeflow {

void Rewriter::replace(Span Where, std::string Text) {
  if (Whole.Contents[Where.File].IsSelected && Whole.text(Where) != Text)
    Replacements.insert({Where, std::move(Text)});
}

void Rewriter::wrap(Span Where, std::string Before, std::string After,
                    bool Outer) {
  if (Whole.Contents[Where.File].IsSelected)
    Wraps.insert({{Where, Outer}, {std::move(Before), std::move(After)}});
}

void Rewriter::rename(Span Where) {
  StringRef Written = Whole.text(Where);
  StringRef Name = Written.substr(Written.rfind(':') + 1).trim();
  std::optional<NameFamily> Family = findFamily(Name, Source);
  if (!Family || !Whole.Contents[Where.File].IsSelected)
    return;
  if (Family->What != NameFamily::Kind::Math)
    return replace(Where, Header.use(*Family));

  bool InC = Whole.Contents[Where.File].ReadAsC;
  bool HasOneName = Family->Float == Family->Double;
  Header.UsesMath |= !InC;
  if (!HasOneName && (InC || !Family->Overloaded))
    replace(Where, Header.use(*Family));
  else if (Header.DoubleSingle) // Only an unqualified call finds its overloads.
    replace(Where, Family->Double);
  else
    replace(Where, (Written.drop_back(Name.size()) + Family->Double).str());
}

void Rewriter::review(Span Where, const Twine &Reason, Span Cause) {
  if (Whole.Contents[Where.File].IsSelected)
    Review.insert(Whole.reviewItem(Where, Reason, Cause));
}

std::map<unsigned, std::vector<Edit>> Rewriter::takeEdits() {
  // At one offset: inner ends, outer ends, outer starts, inner starts, then the
  // token's replacement.
  enum Phase { End, Start, Token };
  std::map<std::tuple<unsigned, unsigned, Phase, int64_t>, Edit> Pieces;
  for (auto &[Key, Texts] : Wraps) {
    auto [Where, Outer] = Key;
    int64_t Extent = (int64_t(Where.Length) * 2) + Outer;
    const std::string &File = Whole.Files[Where.File];
    Pieces[{Where.File, Where.Offset, Start, -Extent}] = {
        File, Where.Offset, 0, std::move(Texts.first)};
    Pieces[{Where.File, Where.end(), End, Extent}] = {File, Where.end(), 0,
                                                      std::move(Texts.second)};
  }
  for (auto &[Where, Text] : Replacements)
    Pieces[{Where.File, Where.Offset, Token, 0}] = {
        Whole.Files[Where.File], Where.Offset, Where.Length, std::move(Text)};

  std::map<unsigned, std::vector<Edit>> Edits;
  for (auto &[Key, Piece] : Pieces) {
    std::vector<Edit> &InFile = Edits[std::get<0>(Key)];
    if (InFile.empty() ||
        InFile.back().Offset + InFile.back().Length != Piece.Offset) {
      InFile.push_back(std::move(Piece));
    } else {
      InFile.back().Length += Piece.Length;
      InFile.back().Text += Piece.Text;
    }
  }
  return Edits;
}

} // namespace floatclean::typeflow
