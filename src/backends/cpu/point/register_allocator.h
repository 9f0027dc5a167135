#pragma once

#include <functional>
#include <vector>

#include "core/rect.h"
#include "plan/point.h"

namespace pixwind::cpu {

/// Says where a point program's values are, while its code is written. The code holds several
/// copies of the program, interleaved instruction by instruction. When registers run out, the value
/// that is needed last goes to a slot in memory; a constant needs none.
class RegisterAllocator {
 public:
  static constexpr int kNone = -1;

  /// One copy of an instruction's result.
  struct Value {
    int instruction = kNone;
    int copy = 0;
  };

  struct Place {
    int reg = kNone;
    int slot = kNone;
  };

  /// `spill` writes the code that saves a register.
  RegisterAllocator(const plan::Point& point, int copies, Span registers,
                    std::function<void(int reg, int slot)> spill);

  /// These two keep the register, if there is one, until finish().
  Place find(Value value);
  int assign(Value value);

  /// The value has been computed and stored, so what it alone still needed is free.
  void finish(Value value);

  int slot_count() const { return slot_count_; }

 private:
  Place& place_of(Value value);
  int wait_of(int reg) const;
  void evict(Value value);
  void forget(Value value);

  const std::vector<plan::Instruction>& code_;
  const int copies_;
  const Span registers_;
  const std::function<void(int, int)> spill_;
  std::vector<Value> holders_;             // for each register
  std::vector<Place> places_;              // for each value
  std::vector<std::vector<int>> readers_;  // for each instruction, those still to come, last first
  std::vector<int> kept_;
  std::vector<int> idle_slots_;
  int slot_count_ = 0;
};

}  // namespace pixwind::cpu
