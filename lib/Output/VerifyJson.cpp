#include "floatclean/Output/Json.h"
#include "floatclean/Output/Verify.h"
#include "floatclean/Support/Wording.h"

using namespace llvm;
using namespace floatclean::verify;

namespace floatclean {

static void writeRow(json::OStream &Out, const Row &R,
                     ArrayRef<Finding> Findings) {
  Out.attribute("file", jsonPath(R.Where.File));
  Out.attribute("line", R.Where.Line);
  Out.attribute("kernel", validUtf8(R.Kernel));
  Out.attribute("arch", R.Architecture.name());
  Out.attribute("instructions", R.Instructions);
  Out.attribute("verdict", nameOf(R.Outcome));
  Out.attribute("kind", R.IsAboutMemory ? "memory" : "fp64");
  if (!R.Findings.empty()) {
    Out.attribute("check", Findings[R.Findings.front()].Check);
    Out.attribute("findings", json::Array(R.Findings));
  }
  if (!R.Detail.empty())
    Out.attribute("detail", validUtf8(R.Detail));
  if (!R.Advice.empty())
    Out.attribute("advice", R.Advice);
  Out.attributeObject("opcodes", [&] {
    for (const auto &[Opcode, Count] : R.Opcodes)
      Out.attribute(validUtf8(Opcode), Count);
  });
}

static void writeKernel(json::OStream &Out, const KernelKey &Key,
                        unsigned Fp64Instructions,
                        const std::optional<Verification> &Unfixed) {
  Out.attribute("name", validUtf8(Key.Name));
  Out.attribute("unit", jsonPath(Key.Unit));
  Out.attribute("arch", Key.Architecture.name());
  Out.attribute("fp64_instructions", Fp64Instructions);
  if (Unfixed && Unfixed->Fp64ByKernel.contains(Key))
    Out.attribute("fp64_instructions_before", Unfixed->Fp64ByKernel.at(Key));
}

static void writeWarnings(json::OStream &Out, const DoubleWarnings &Warnings) {
  writeObjects(Out, "ptxas_warnings", Warnings.ByLine, [&](const auto &Entry) {
    Out.attribute("file", jsonPath(Entry.first.File));
    Out.attribute("line", Entry.first.Line);
    Out.attribute("count", Entry.second);
  });
  Out.attribute("ptxas_warnings_without_line", Warnings.WithoutLine);
}

// Some fields are named after NVIDIA's tools. Scripts rely on the names, so
// they do not change with the back end.
void printVerifyJson(raw_ostream &OS, const VerifyRun &Run) {
  const Verification &Result = Run.Result;
  printJsonReport(
      OS, Result.Files, Result.Findings, Run.Sources, [&](json::OStream &Out) {
        writeObjects(Out, "sass", Result.Rows,
                     [&](const Row &R) { writeRow(Out, R, Result.Findings); });
        writeObjects(Out, "kernels", Result.Fp64ByKernel,
                     [&](const auto &Entry) {
                       writeKernel(Out, Entry.first, Entry.second, Run.Unfixed);
                     });
        writeWarnings(Out, Result.Warnings);
      });
}

} // namespace floatclean
