#include "floatclean/Core/EditBuilder.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace floatclean {
namespace {

/// One of the texts that can meet at an offset.
struct Fragment {
  /// In the order in which they stand at one offset.
  enum Role { Closes, Opens, Replaces };

  Edit Change;
  Role Plays;
  /// Inner wraps close first, and outer ones open first.
  std::pair<int64_t, int64_t> Rank;

  auto position() const {
    return std::tie(Change.File, Change.Offset, Plays, Rank);
  }
};

} // namespace

void EditBuilder::replace(FileRange Range, std::string Text) {
  Replacements.insert({std::move(Range), std::move(Text)});
}

void EditBuilder::wrap(FileRange Range, std::string Before, std::string After,
                       unsigned Layer) {
  assert(Range.Length > 0 && "to insert, replace an empty range");
  Wraps.insert(
      {{std::move(Range), Layer}, {std::move(Before), std::move(After)}});
}

std::vector<Edit> EditBuilder::edits() const {
  std::vector<Fragment> Fragments;
  for (const auto &[Key, Texts] : Wraps) {
    const FileRange &Range = Key.first;
    int64_t Length = Range.Length, Layer = Key.second;
    Fragments.push_back({{Range.File, Range.Offset, 0, Texts.first},
                         Fragment::Opens,
                         {-Length, -Layer}});
    Fragments.push_back({{Range.File, Range.end(), 0, Texts.second},
                         Fragment::Closes,
                         {Length, Layer}});
  }
  for (const auto &[Range, Text] : Replacements)
    Fragments.push_back({{Range.File, Range.Offset, Range.Length, Text},
                         Fragment::Replaces,
                         {Range.Length, 0}});
  sort(Fragments, [](const Fragment &A, const Fragment &B) {
    return A.position() < B.position();
  });

  std::vector<Edit> Edits;
  for (Fragment &Next : Fragments) {
    Edit &Change = Next.Change;
    if (!Edits.empty() && Edits.back().end() == Change.Offset &&
        Edits.back().File == Change.File) {
      Edits.back().Length += Change.Length;
      Edits.back().Text += Change.Text;
    } else if (Change.Length || !Change.Text.empty()) {
      Edits.push_back(std::move(Change));
    }
  }
  return Edits;
}

} // namespace floatclean
