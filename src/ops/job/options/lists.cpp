#include <algorithm>
#include <charconv>

#include "base/text.h"
#include "ops/arguments/arguments.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

/// An argument such as `0`, `-1`, `1-3` or `0,2--1`.
class Indices {
 public:
  explicit Indices(std::string_view text) {
    for (std::string_view item : split(text, ", ")) {
      const int first = take_index(item);
      int last = first;
      if (item.starts_with('-')) last = take_index(item = item.substr(1));
      if (!item.empty()) refuse();
      ranges_.emplace_back(first, last);
    }
    if (ranges_.empty()) refuse();
  }

  std::vector<int> resolve(const Job::List& list) const {
    const int size = static_cast<int>(list.size());
    const auto place = [&](int index) {
      if (size == 0) fail_usage("the list is empty");
      if (index < -size || index >= size) {
        fail_usage("there is no picture {}: the list has 0 to {}", index, size - 1);
      }
      return index < 0 ? index + size : index;
    };
    std::vector<int> indices;
    for (const auto& [first, last] : ranges_) {
      if (first == size && last == -1 && size > 0)
        continue;  // "1--1" is whatever follows the first
      const int end = place(last);
      int index = place(first);
      for (; index != end; index += index < end ? 1 : -1) indices.push_back(index);
      indices.push_back(end);
    }
    return indices;
  }

 private:
  [[noreturn]] static void refuse() { fail_usage("expected indices such as 0, -1, 1-3 or 0,2"); }

  static int take_index(std::string_view& text) {
    int index = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
    if (error != std::errc{}) refuse();
    text.remove_prefix(end - text.data());
    return index;
  }

  std::vector<std::pair<int, int>> ranges_;
};

void clone_pictures(const Indices& indices, Job& job) {
  for (const int index : indices.resolve(job.outer_list())) {
    job.settings.limits().check_pages(job.size() + 1, "the list");
    auto clone = Job::clone(job.outer_list()[index]);
    job.list().push_back(std::move(clone));
  }
}

Action parse_duplicate(std::string_view text) {
  const std::size_t comma = text.find(',');
  const int count = parse_integer(text.substr(0, comma), 0, 1'000'000);
  const Indices indices(comma == std::string_view::npos ? "-1" : text.substr(comma + 1));
  return [count, indices](Job& job) {
    const std::vector<int> chosen = indices.resolve(job.list());
    job.settings.limits().check_pages(job.size() + count * std::ssize(chosen), "the list");
    for (int copy = 0; copy < count; ++copy) {
      for (const int index : chosen) {
        auto clone = Job::clone(job.list()[index]);
        job.list().push_back(std::move(clone));
      }
    }
  };
}

void delete_pictures(const Indices& indices, Job& job) {
  for (const int index : indices.resolve(job.list())) job.release(index);
  std::erase(job.list(), nullptr);
}

void swap_pictures(const Indices& indices, Job& job) {
  std::vector<int> pair = indices.resolve(job.list());
  if (pair.size() == 1) pair.push_back(job.size() - 1);
  if (pair.size() != 2) fail_usage("expected two indices, such as 0,1");
  std::swap(job.list()[pair[0]], job.list()[pair[1]]);
}

void insert_last(const Indices& indices, Job& job) {
  const std::vector<int> place = indices.resolve(job.list());
  if (place.size() != 1) fail_usage("expected one index");
  std::rotate(job.list().begin() + place[0], job.list().end() - 1, job.list().end());
}

Option on_list(std::string_view name, std::string_view summary, Action action) {
  return {.name = name,
          .kind = Kind::List,
          .summary = summary,
          .parse = [action = std::move(action)](Words) { return action; }};
}

using ListChange = void (*)(const Indices&, Job&);

Option on_indices(std::string_view name, std::string_view summary, ListChange change) {
  return {.name = name,
          .arguments = "INDICES",
          .kind = Kind::List,
          .summary = summary,
          .details = "Pictures count from 0, and from -1 at the end: 0, 0,2, 1-3, 1--1.",
          .differences = "An index outside the list is an error.",
          .calls =
              [] {
                return Calls{
                    {"{index}", {integer("index", "From 0; a negative one counts from the end")}}};
              },
          .parse = [change](Words words) { return std::bind_front(change, Indices(words[0])); }};
}

}  // namespace

void declare_lists(Options& options) {
  options.push_back(called("open_parenthesis",
                           on_list("(", "Start a list of its own, which later operators work on",
                                   [](Job& job) { job.open_parenthesis(); })));
  options.back().differences = "Parentheses that do not pair up are an error before any work.";
  options.push_back(
      called("close_parenthesis", on_list(")", "Add that list to the end of the one outside it",
                                          [](Job& job) { job.close_parenthesis(); })));
  options.push_back({
      .name = "-respect-parentheses",
      .kind = Kind::Setting,
      .summary = "Let settings made inside parentheses end with them",
      .differences = "They end for the pictures read there too, where ImageMagick's keep their "
                     "gravity, background and the like.",
      .parse = [](Words) { return assign(&Settings::respects_parentheses, true); },
  });
  options.push_back(options.back());
  options.back().name = "-respect-parenthesis";
  options.back().summary = "The same as -respect-parentheses";
  options.back().differences = {};
  options.push_back(
      on_indices("-clone", "Copy pictures of the list outside the parentheses", clone_pictures));
  options.push_back(called("clone_last", on_list("+clone", "The same as -clone -1",
                                                 std::bind_front(clone_pictures, Indices("-1")))));
  options.push_back({
      .name = "-duplicate",
      .arguments = "COUNT",
      .kind = Kind::List,
      .summary = "Add copies of the last picture to the list",
      .details =
          "COUNT,INDICES copies those pictures instead: 1,-2-1 plays an animation backwards again.",
      .calls =
          [] {
            return Calls{{"{count}", {integer("count", "How many copies")}}};
          },
      .parse = [](Words words) { return parse_duplicate(words[0]); },
  });
  options.push_back(called(
      "duplicate_last", on_list("+duplicate", "The same as -duplicate 1", parse_duplicate("1"))));
  options.push_back(called(
      "delete_pictures", on_indices("-delete", "Take pictures out of the list", delete_pictures)));
  options.push_back(
      called("delete_last", on_list("+delete", "The same as -delete -1",
                                    std::bind_front(delete_pictures, Indices("-1")))));
  options.push_back(
      called("swap_pictures", on_indices("-swap", "Exchange two pictures", swap_pictures)));
  options.back().calls = [] {
    return Calls{{"{first},{second}",
                  {integer("first", "An index, from 0"),
                   integer("second", "Another; a negative one counts from the end")}}};
  };
  options.push_back(called("swap_last", on_list("+swap", "The same as -swap -2,-1",
                                                std::bind_front(swap_pictures, Indices("-2,-1")))));
  options.push_back(on_indices("-insert", "Move the last picture to another place", insert_last));
  options.push_back(
      on_list("-reverse", "Reverse the list", [](Job& job) { std::ranges::reverse(job.list()); }));
}

}  // namespace pixwind::ops
