#include "floatclean/Output/Json.h"
#include "floatclean/Output/Verify.h"
#include "floatclean/Support/Wording.h"

using namespace llvm;

namespace floatclean {

static void writeRow(json::OStream &Out, const sass::Row &R,
                     ArrayRef<Finding> Findings) {
  Out.attribute("file", jsonPath(R.Where.File));
  Out.attribute("line", R.Where.Line);
  Out.attribute("kernel", validUtf8(R.Kernel));
  Out.attribute("arch", R.Architecture);
  Out.attribute("instructions", R.Instructions);
  Out.attribute("verdict", nameOf(R.Outcome));
  Out.attribute("kind", R.IsAboutMemory ? "memory" : "fp64");
  if (!R.Findings.empty()) {
    Out.attribute("check", Findings[R.Findings.front()].Check);
    Out.attribute("findings", json::Array(R.Findings));
  }
  if (!R.Detail.empty())
    Out.attribute("detail", validUtf8(R.Detail));
  if (StringRef Advice = sass::adviceOn(R.Detail); !Advice.empty())
    Out.attribute("advice", Advice);
  Out.attributeObject("opcodes", [&] {
    for (const auto &[Opcode, Count] : R.Opcodes)
      Out.attribute(validUtf8(Opcode), Count);
  });
}

void printVerifyJson(raw_ostream &OS, const sass::Verification &Result,
                     const sass::Verification *Unfixed,
                     const Workspace &Sources) {
  printJsonReport(OS, Result.Files, Result.Findings, Sources, [&](auto &Out) {
    writeObjects(Out, "sass", Result.Rows, [&](const sass::Row &R) {
      writeRow(Out, R, Result.Findings);
    });
    writeObjects(Out, "kernels", Result.Fp64ByKernel, [&](const auto &Entry) {
      const auto &[Key, Count] = Entry;
      Out.attribute("name", validUtf8(Key.Name));
      Out.attribute("unit", jsonPath(Key.Unit));
      Out.attribute("arch", Key.Architecture);
      Out.attribute("fp64_instructions", Count);
      if (Unfixed && Unfixed->Fp64ByKernel.contains(Key))
        Out.attribute("fp64_instructions_before",
                      Unfixed->Fp64ByKernel.at(Key));
    });
    writeObjects(Out, "ptxas_warnings", Result.Warnings,
                 [&](const auto &Entry) {
                   Out.attribute("file", jsonPath(Entry.first.File));
                   Out.attribute("line", Entry.first.Line);
                   Out.attribute("count", Entry.second);
                 });
    Out.attribute("ptxas_warnings_without_line", Result.WarningsWithoutLine);
  });
}

} // namespace floatclean
