// Reconciles what the checks found in the source with the machine code.

#ifndef FLOATCLEAN_VERIFY_VERIFY_H
#define FLOATCLEAN_VERIFY_VERIFY_H

#include "floatclean/Core/CheckFacts.h"
#include "floatclean/Core/Workspace.h"
#include "floatclean/Verify/Ptxas.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace floatclean::sass {

/// Equal instructions of one kernel that come from one place.
struct Site {
  /// The demangled kernel; or a device function that no kernel here calls.
  std::string Kernel;
  /// The user's lines only, innermost first. Empty in a library's own kernel.
  InlineChain Where;
  /// For a conversion, where its value is used or computed: the scheduler
  /// leaves a conversion that it has moved on a neighbour's line.
  InlineChain Partner;
  /// The nearest lines that hand doubles to this one or take them from it, and
  /// so belong to the same region. Code that the optimiser moved or merged can
  /// be on a line that has no arithmetic of its own.
  std::vector<InlineChain> Connected;
  /// The innermost line that is not the user's, if the code came from one.
  std::optional<SourceLine> Foreign;
  std::string Opcode;
  /// Whether it converts between double and another type.
  bool Converts = false;
  /// Whether it is on the slow path of `sinf` and its kin.
  bool ReducesFloatAngle = false;
  /// For an access to global memory, its width; 0 for an FP64 instruction.
  unsigned AccessBytes = 0;
  unsigned Count = 0;
};

using IsUserFile = llvm::function_ref<bool(const std::string &)>;

/// Every FP64 instruction and global memory access. A subroutine without lines
/// of the user's is charged to each line that calls it.
std::vector<Site> findSites(const Listing &Code, IsUserFile IsUser);

/// From most to least urgent.
enum class Verdict { Confirmed, Unexplained, Deliberate, Library, Folded };

llvm::StringRef nameOf(Verdict Which);

/// What one line of source became in one kernel.
struct Row {
  Verdict Outcome = Verdict::Unexplained;
  SourceLine Where;
  /// Empty for a folded finding.
  std::string Kernel;
  std::string Architecture;
  /// FP64 instructions; for a memory finding, the accesses that are too narrow.
  unsigned Instructions = 0;
  /// The findings that explain it, as indices into `SourceFacts::Findings`.
  std::vector<unsigned> Findings;
  /// The library function, or why it is deliberate or folded.
  std::string Detail;
  std::map<std::string, unsigned> Opcodes;
  /// Whether it is about the width of accesses, and not about FP64.
  bool IsAboutMemory = false;
};

/// What the checks know about the user's files.
struct SourceFacts {
  std::vector<Finding> Findings;
  /// Silenced by a comment or by the settings.
  std::vector<Finding> Suppressed;
  std::vector<SilentRegion> SilentRegions;
};

/// Gives each site its verdict. There are no folded rows yet, since another
/// unit may still confirm a finding.
std::vector<Row> reconcile(llvm::ArrayRef<Site> Sites, const SourceFacts &Facts,
                           const Workspace &Sources);

/// Where the statement ends that begins at `Line`, judged by its text.
unsigned lastLineOfStatement(const SourceFile &Source, unsigned Line);

/// How to do without the FP64 of a library function; empty if there is no way.
llvm::StringRef adviceOn(llvm::StringRef LibraryFunction);

} // namespace floatclean::sass

#endif
