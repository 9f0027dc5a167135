#pragma once

#include <vector>

#include "backends/cpu/kernels.h"

namespace pixwind::cpu {

/// A point program for the accumulator machine. Registers 0 to 3 are the channels of the first
/// input, 4 to 7 those of the second, and so on.
struct MachineProgram {
  struct Constant {
    int number;
    float value;
  };

  std::vector<MachineInstruction> code;
  std::vector<Constant> constants;  ///< Registers of one block, to fill before running.
  std::vector<int> results;         ///< A whole piece for each output channel.
  int register_count = 0;
};

MachineProgram translate(const plan::Point& point, int input_count);

}  // namespace pixwind::cpu
