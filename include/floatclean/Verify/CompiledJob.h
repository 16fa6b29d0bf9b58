// What a back end reads from the machine code of one job. It is plain data that
// means the same for every vendor: opcodes are only counted and shown.
//
// For `p[0] *= 0.1;` on line 3 of kernel `k`, it holds three instruction groups
// on that line (a conversion to double, a multiplication and a conversion
// back), and two more for the load and the store.

#ifndef FLOATCLEAN_VERIFY_COMPILEDJOB_H
#define FLOATCLEAN_VERIFY_COMPILEDJOB_H

#include "floatclean/Verify/Mix.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <compare>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace floatclean::verify {

struct SourceLine {
  std::string File;
  unsigned Line = 0;

  auto operator<=>(const SourceLine &) const = default;
};

/// A line, then the lines of the calls that it was inlined into.
using InlineChain = std::vector<SourceLine>;

/// An inline chain, parted into the user's lines and the library's.
struct SplitChain {
  InlineChain User;
  /// The innermost line, unless that is the user's.
  std::optional<SourceLine> Library;
};

using IsUserFile = llvm::function_ref<bool(const std::string &)>;

SplitChain splitChain(const InlineChain &Chain, IsUserFile IsUser);

/// Instructions of one kernel that have the same opcode and the same origin.
/// They either compute in FP64 or access global memory.
struct InstructionGroup {
  /// The demangled kernel; or a device function that no kernel here calls.
  std::string Kernel;
  std::string Opcode;
  unsigned Count = 0;
  /// The width of a memory access; 0 for an FP64 instruction.
  unsigned AccessBytes = 0;

  /// The user's lines only, innermost first. Empty in a library's own kernel.
  InlineChain Where;
  /// The nearest lines that hand doubles to this one or take them from it. The
  /// optimiser can leave code on a line that has no arithmetic of its own.
  std::vector<InlineChain> Connected;
  /// The lines that its result goes through, in order. Code that was hoisted
  /// out of a loop bears the loop's line, and came from one of these.
  std::vector<InlineChain> UsedAt;

  /// Whether it converts between double and another type.
  bool Converts = false;
  /// Whether it converts to double.
  bool Widens = false;
  /// For a conversion, where its double is used or computed. A conversion that
  /// the scheduler has moved often bears the line of its new neighbour.
  InlineChain Partner;

  /// The innermost line of a library's header that it came from, if any.
  std::optional<SourceLine> LibraryLine;
  /// Whether that header uses double only when it is handed one, as `<cmath>`
  /// does. Its FP64 is then the caller's doing.
  bool LibraryOnlyForwards = false;

  /// If it is known to be on the slow path of a float math function, the
  /// candidates in words, as in "sinf, cosf or tanf".
  std::string SlowPathOf;
  /// Whether such slow paths use this opcode at all.
  bool FitsSlowPath = false;

  bool isAccess() const { return AccessBytes != 0; }
};

struct LoopProfile {
  InlineChain Where;
  /// How often the machine code's loop goes round each time it is entered.
  double Trips = 0;
  /// Whether `Trips` is an assumption, and not read from the code.
  bool TripsAssumed = false;
  /// How often a thread runs `Body`, given the loops around it.
  double Passes = 0;
  /// One trip, without inner loops.
  Mix Body;
};

/// What one thread of a kernel is expected to execute. Both sides of a branch
/// count, as they do in a divergent warp. The math library's slow paths and the
/// remainders of unrolled loops do not.
struct Profile {
  /// The code outside all loops.
  Mix Straight;
  std::vector<LoopProfile> Loops;
  /// All passes of each line that has FP64, a global access or a wide division.
  std::map<InlineChain, Mix> ByLine;
  /// How many instructions were left out as rare.
  unsigned SlowPathInstructions = 0;
  /// Whether it calls code of another unit, or through a pointer.
  bool HasUnpricedCalls = false;

  Mix total() const {
    Mix Sum = Straight;
    for (const LoopProfile &Loop : Loops)
      Sum.add(Loop.Body, Loop.Passes);
    return Sum;
  }
};

struct RegisterUse {
  unsigned Count = 0;
  unsigned SpillStoreBytes = 0;
  unsigned SpillLoadBytes = 0;
};

struct CompiledKernel {
  /// Demangled.
  std::string Name;
  SourceLine Where;
  RegisterUse Registers;
  /// Empty unless the job asked for profiles.
  Profile Code;
};

/// Its paths are those of the workspace, never those of temporary copies.
struct CompiledJob {
  std::vector<CompiledKernel> Kernels;
  std::vector<InstructionGroup> Instructions;
  /// Every line for which the compiler made code of any kind.
  std::set<SourceLine> LinesWithCode;
  /// How often the toolchain itself warned of double precision at each place.
  std::map<InlineChain, unsigned> Warnings;
  unsigned WarningsWithoutLine = 0;
};

/// The name by which results know the function with this mangled name.
std::string functionNameOf(llvm::StringRef Symbol);

} // namespace floatclean::verify

#endif
