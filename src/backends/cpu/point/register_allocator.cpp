#include "backends/cpu/point/register_allocator.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace pixwind::cpu {

RegisterAllocator::RegisterAllocator(const plan::Point& point, int copies, Span registers,
                                     std::function<void(int, int)> spill)
    : code_(point.code),
      copies_(copies),
      registers_(registers),
      spill_(std::move(spill)),
      holders_(registers.end),
      places_(code_.size() * copies),
      readers_(code_.size()) {
  for (int i = static_cast<int>(code_.size()) - 1; i >= 0; --i) {
    for (const int operand : code_[i].operands) {
      if (operand != plan::kNoOperand) readers_[operand].push_back(i);
    }
  }
}

RegisterAllocator::Place RegisterAllocator::find(Value value) {
  kept_.push_back(place_of(value).reg);
  return place_of(value);
}

int RegisterAllocator::assign(Value value) {
  int best = registers_.begin;
  for (int reg = best; reg < registers_.end; ++reg) {
    if (wait_of(reg) > wait_of(best)) best = reg;
  }
  if (holders_[best].instruction != kNone) evict(holders_[best]);
  holders_[best] = value;
  kept_.push_back(best);
  return place_of(value).reg = best;
}

void RegisterAllocator::finish(Value value) {
  kept_.clear();
  if (readers_[value.instruction].empty()) forget(value);
  for (const int operand : code_[value.instruction].operands) {
    if (operand == plan::kNoOperand) break;
    if (readers_[operand].front() == value.instruction) forget({operand, value.copy});
    if (value.copy == copies_ - 1) readers_[operand].pop_back();
  }
}

// All copies share a constant.
RegisterAllocator::Place& RegisterAllocator::place_of(Value value) {
  const bool is_shared = code_[value.instruction].op == plan::Op::Constant;
  return places_[value.instruction * copies_ + (is_shared ? 0 : value.copy)];
}

// How long it is until the register is read again.
int RegisterAllocator::wait_of(int reg) const {
  if (std::ranges::find(kept_, reg) != kept_.end()) return -1;
  const Value holder = holders_[reg];
  if (holder.instruction == kNone) return std::numeric_limits<int>::max();
  return readers_[holder.instruction].back() * copies_ + holder.copy;
}

void RegisterAllocator::evict(Value value) {
  Place& place = place_of(value);
  if (place.slot == kNone && code_[value.instruction].op != plan::Op::Constant) {
    if (idle_slots_.empty()) idle_slots_.push_back(slot_count_++);
    place.slot = idle_slots_.back();
    idle_slots_.pop_back();
    spill_(place.reg, place.slot);
  }
  place.reg = kNone;
}

void RegisterAllocator::forget(Value value) {
  const Place place = std::exchange(place_of(value), {});
  if (place.reg != kNone) holders_[place.reg] = {};
  if (place.slot != kNone) idle_slots_.push_back(place.slot);
}

}  // namespace pixwind::cpu
