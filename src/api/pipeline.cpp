#include "pixwind/pipeline.h"

#include <algorithm>

#include "api/plan_cache.h"
#include "api/step.h"

namespace pixwind {

using detail::Step;

Pipeline::Pipeline(std::string_view options) {
  append(ops::split_words(options));
}

Pipeline Pipeline::from_words(const std::vector<std::string>& words) {
  return Pipeline().append(words);
}

Pipeline& Pipeline::append(const std::vector<std::string>& words) {
  Steps added;
  for (ops::Words rest = words; !rest.empty();) {
    added.push_back(std::make_shared<const Step>(Step{ops::take_command(rest)}));
  }
  return add_steps(added);
}

Pipeline& Pipeline::read(const std::string& input) {
  return add_steps({std::make_shared<const Step>(Step{ops::input_command(input)})});
}

Pipeline Pipeline::call(std::string_view name, const std::vector<Argument>& arguments) const {
  return Pipeline(*this).append(ops::words_of_call(name, arguments));
}

Pipeline& Pipeline::operator+=(const Pipeline& more) {
  return add_steps(Steps(more.steps_));  // a copy, since they may be these
}

Pipeline& Pipeline::add_steps(const Steps& steps) {
  plan_cache_ = std::make_shared<detail::PlanCache>();
  steps_.insert(steps_.end(), steps.begin(), steps.end());
  return *this;
}

bool Pipeline::operator==(const Pipeline& other) const {
  return std::ranges::equal(steps_, other.steps_, [](const auto& a, const auto& b) {
    return a->option == b->option && std::ranges::equal(a->arguments(), b->arguments());
  });
}

std::vector<std::string> Pipeline::words() const {
  std::vector<std::string> all;
  for (const auto& step : steps_) all.insert(all.end(), step->words.begin(), step->words.end());
  return all;
}

std::string Pipeline::to_string() const {
  return ops::join_words(words());
}

std::vector<std::string> Pipeline::inputs() const {
  std::vector<std::string> names;
  for (const auto& step : steps_) {
    if (step->option == nullptr) names.push_back(step->words.back());
  }
  return names;
}

}  // namespace pixwind
