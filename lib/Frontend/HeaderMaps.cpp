#include "HeaderMaps.h"
#include "EmbeddedHeaders.h"
#include "floatclean/Support/Cache.h"
#include "clang/Lex/HeaderMapTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace clang;
using namespace llvm;

namespace floatclean {

static std::string encode(const std::map<std::string, std::string> &Folders) {
  std::vector<HMapBucket> Buckets(NextPowerOf2(Folders.size()) * 2);
  // Offset 0 marks an empty bucket.
  std::string Strings(1, '\0');
  auto Add = [&](const std::string &Text) -> uint32_t {
    Strings += Text + '\0';
    return Strings.size() - Text.size() - 1;
  };
  // A map ignores case, so it must leave twins to the folders.
  StringMap<unsigned> Spellings;
  for (StringRef Name : make_first_range(Folders))
    ++Spellings[Name.lower()];
  for (const auto &[Name, Folder] : Folders) {
    std::string Lower = StringRef(Name).lower();
    if (Spellings[Lower] > 1)
      continue;
    // Clang's own hash.
    unsigned Slot = 0;
    for (char C : Lower)
      Slot += C * 13;
    while (Buckets[Slot % Buckets.size()].Key != HMAP_EmptyBucketKey)
      ++Slot;
    uint32_t Key = Add(Name);
    Buckets[Slot % Buckets.size()] = {Key, Add(Folder + '/'), Key};
  }
  StringRef Table(reinterpret_cast<const char *>(Buckets.data()),
                  Buckets.size() * sizeof(HMapBucket));
  HMapHeader Header{.Magic = HMAP_HeaderMagicNumber,
                    .Version = HMAP_HeaderVersion,
                    .StringsOffset =
                        uint32_t(sizeof(HMapHeader) + Table.size()),
                    .NumEntries = uint32_t(Folders.size()),
                    .NumBuckets = uint32_t(Buckets.size())};
  return std::string(reinterpret_cast<const char *>(&Header), sizeof(Header)) +
         Table.str() + Strings;
}

std::vector<HeaderMapFile> headerMapsOf(const CompileFlags &Flags) {
  std::vector<HeaderMapFile> Maps;
  for (auto [Flag, Folders] : {std::pair("-iquote", &Flags.QuotedHeaders),
                               std::pair("-I", &Flags.AngledHeaders)})
    if (!Folders->empty()) {
      std::string Bytes = encode(*Folders);
      Maps.push_back(
          {Flag, (EmbeddedRoot + "/" + digestOf(Bytes) + Flag).str(), Bytes});
    }
  return Maps;
}

} // namespace floatclean
