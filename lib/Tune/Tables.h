// Turns what a run leaves behind into tables of numbers. Lines that differ only
// in their numbers are the rows of one table:
//
//   step 1 energy 0.52          "step # energy #"      1  0.52
//   step 2 energy 0.51                                 2  0.51
//   PASS                        "PASS"                 one row, no column
//
// A buffer or a binary file is a table of one column.

#ifndef FLOATCLEAN_LIB_TUNE_TABLES_H
#define FLOATCLEAN_LIB_TUNE_TABLES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Regex.h"
#include <string>
#include <vector>

namespace floatclean::tune {

/// With this many numbers, a column or a line counts as an array.
inline constexpr size_t ShortestArray = 16;

struct Table {
  /// "stdout", a file's name, or the description of a buffer.
  std::string Source;
  /// The text before each number, and that after the last. Empty unless the
  /// source is text.
  std::vector<std::string> Words;
  /// For each column, the most significant digits that it shows.
  std::vector<unsigned> Digits;
  size_t Rows = 0;
  /// The last line without numbers above its first row, in the same paragraph.
  std::string Heading;
  /// Row by row.
  std::vector<double> Values;

  bool isText() const { return !Words.empty(); }
  size_t width() const { return Digits.size(); }
  /// Equal for the same table of another run, whatever its spacing.
  std::string key() const;
  /// As in "'step # energy #' on stdout". With a column, only its words.
  std::string describe(std::optional<size_t> Column = {}) const;
};

/// In the order in which the program produced them, as far as that is known.
using Tables = std::vector<Table>;

/// Leaves out blank lines, lines with a time of day, and those that `Ignored`
/// matches. Hexadecimal integers, which are mostly addresses, are all alike.
void readText(llvm::StringRef Source, llvm::StringRef Text,
              llvm::ArrayRef<llvm::Regex> Ignored, Tables &Into);

/// `Type` is "float", "double" or empty. Without one, a file that is not text
/// holds doubles if they look like it, and must otherwise stay the same.
void readFile(llvm::StringRef Name, llvm::StringRef Type, llvm::StringRef Bytes,
              llvm::ArrayRef<llvm::Regex> Ignored, Tables &Into);

/// Reads what probes/floatclean_copies.h has recorded.
void readBuffers(llvm::StringRef Bytes, llvm::ArrayRef<llvm::Regex> Ignored,
                 Tables &Into);

} // namespace floatclean::tune

#endif
