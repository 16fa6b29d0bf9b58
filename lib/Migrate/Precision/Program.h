// The facts of all jobs as one whole, with the text that they refer to.

#ifndef FLOATCLEAN_MIGRATE_PRECISION_PROGRAM_H
#define FLOATCLEAN_MIGRATE_PRECISION_PROGRAM_H

#include "floatclean/Analysis/TypeFlow/Facts.h"
#include "floatclean/Migrate/Migration.h"
#include "floatclean/Support/RawTokens.h"
#include "llvm/ADT/StringMap.h"

namespace floatclean::typeflow {

struct ProgramFile {
  const SourceFile *Source = nullptr;
  std::vector<RawLine> Lines;
  /// A migration wrote it.
  bool IsGenerated = false;
  bool IsSelected = false;
  bool ReadAsC = false;
  /// What every job that read the file skipped; unset if none read it.
  std::optional<std::vector<Span>> Inactive;
};

class Program : public Facts {
public:
  /// `Header` is the generated header, if there is one yet.
  Program(Survey &Input, std::string Header);

  /// Merges the facts of one job. What jobs share becomes one.
  void add(Facts Part, const Job &TheJob, const ParseReport &Parse);
  /// Drops what the instantiations of templates supersede.
  void finish();

  SlotId slotFor(Slot New);
  /// 0 if there is none.
  SlotId slotAt(Span Where) const;
  SlotId slotNamed(llvm::StringRef Symbol) const {
    return Symbols.lookup(Symbol);
  }

  llvm::StringRef text(Span Where) const;
  unsigned lineOf(Span Where) const;
  /// `file:line`.
  std::string describe(Span Where) const;
  ReviewItem reviewItem(Span Where, const llvm::Twine &Reason,
                        Span Cause = {}) const;

  /// In the order of `Files`.
  std::vector<ProgramFile> Contents{1};

private:
  unsigned fileFor(const std::string &Path);
  void noteInactive(unsigned File, std::vector<Span> Branches);

  Survey &Input;
  std::string Header;
  llvm::StringMap<unsigned> FileIds;
  llvm::StringMap<SlotId> Symbols;
  std::map<Span, SlotId> Spelled;
  std::map<std::tuple<Span, bool, std::string, std::string, std::string>,
           ScopeId>
      ScopeIds;
  std::set<std::pair<Span, SlotId>> Declared;
};

inline Span spanOf(unsigned File, const RawToken &Token) {
  return {File, Token.Offset, static_cast<unsigned>(Token.Text.size())};
}

} // namespace floatclean::typeflow

#endif
