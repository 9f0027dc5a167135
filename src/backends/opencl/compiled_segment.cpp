#include "backends/opencl/compiled_segment.h"

#include <algorithm>

#include "backends/opencl/primitives/fusion.h"
#include "base/fail.h"

namespace pixwind::opencl {

std::int64_t largest_band_bytes(const DeviceFacts& facts) {
  return std::min(
      {facts.largest_allocation_bytes / 2, facts.memory_bytes / 16, std::int64_t{1} << 30});
}

CompiledSegment::CompiledSegment(Device& device, const plan::Segment& segment)
    : device_(device), segment_(segment), last_reader_(segment.size(), -1) {
  compiled_ = device.with_fitting_groups([&](int most_items) {
    std::vector<std::optional<Launch>> launches = make_launches(device, segment, most_items);
    std::vector<Compiled> all;
    for (int i = 0; i < segment.size(); ++i) {
      std::optional<Launch>& launch = launches[i];
      if (!launch) continue;
      cl_kernel kernel = device.kernel(launch->name, launch->definitions(), launch->items());
      all.push_back({i, kernel, std::move(*launch)});
    }
    return all;
  });
  for (const Compiled& compiled : compiled_) {
    for (const int input : compiled.launch.inputs) last_reader_[input] = compiled.step;
  }
}

std::string CompiledSegment::strategy() const {
  std::string text = "kernels";
  for (const Compiled& compiled : compiled_) {
    text += fmt::format("{} {} for #{}", &compiled == compiled_.data() ? "" : ",",
                        compiled.launch.name, compiled.step);
  }
  return text;
}

std::int64_t CompiledSegment::largest_picture_bytes() const {
  const auto bytes_of = [&](int step) {
    const Layout& layout = segment_.steps[step].layout;
    return padded_stride_bytes(layout) * layout.height;
  };
  std::int64_t largest = 0;
  for (int input = 0; input < segment_.input_count(); ++input)
    largest = std::max(largest, bytes_of(input));
  for (const Compiled& compiled : compiled_) largest = std::max(largest, bytes_of(compiled.step));
  return largest;
}

bool CompiledSegment::is_too_large(const Layout& picture, int rows) const {
  return padded_stride_bytes(picture) * rows > largest_band_bytes(device_.facts());
}

void CompiledSegment::enqueue(Queue& queue, std::span<const Band> inputs, const Band& output,
                              StepTimes* times) const {
  StepTimes spent{std::vector<double>(segment_.size())};
  QueueTimer timer(queue, times != nullptr);
  const std::vector<Rect> regions = segment_.regions({{0, segment_.layout().width}, output.rows});
  std::vector<Band> results(segment_.size());
  for (int i = 0; i < std::ssize(inputs); ++i) {
    const bool in_tiles =
        segment_.is_gathered_from(i) && is_too_large(segment_.steps[i].layout, regions[i].y.size());
    results[i] = in_tiles ? inputs[i] : queue.with_rows(inputs[i], regions[i].y);
  }
  timer.add_to(spent.upload);
  for (const Compiled& compiled : compiled_) {
    const plan::Step& step = segment_.steps[compiled.step];
    results[compiled.step] = &compiled == &compiled_.back()
                                 ? queue.in_place_of(output)
                                 : queue.allocate(step.layout, regions[compiled.step].y);
    const Band& first = results[compiled.launch.inputs[0]];
    if (plan::gathers(step.primitive) && !first.device) {
      enqueue_tiles(queue, compiled, first, results[compiled.step], {0, step.layout.width});
    } else {
      enqueue_whole(queue, compiled, results);
    }
    for (const int input : compiled.launch.inputs) {
      if (last_reader_[input] == compiled.step) results[input] = {};
    }
    timer.add_to(spent.steps[compiled.step]);
  }
  queue.deliver(results.back(), output);
  timer.add_to(spent.download);
  if (times != nullptr) times->add(spent);
}

void CompiledSegment::enqueue_whole(Queue& queue, const Compiled& compiled,
                                    const std::vector<Band>& results) const {
  const plan::Step& step = segment_.steps[compiled.step];
  const Band& out = results[compiled.step];
  Arguments arguments;
  arguments.add(out, step.layout);
  for (const int input : compiled.launch.inputs)
    arguments.add(results[input], segment_.steps[input].layout);
  arguments.append(compiled.launch.extra);
  queue.launch(compiled.kernel, arguments, compiled.launch.groups(step.layout, out.rows),
               compiled.launch.group);
}

// For an input that the device cannot hold: each tile of the result gets the part that it reads.
// A work-item of these kernels is a pixel.
void CompiledSegment::enqueue_tiles(Queue& queue, const Compiled& compiled, const Band& host,
                                    const Band& out, Span columns) const {
  const plan::Step& step = segment_.steps[compiled.step];
  const Layout& whole = segment_.steps[step.inputs[0]].layout;
  const Launch& launch = compiled.launch;
  Rect part = plan::gathered_region(step.primitive, {columns, out.rows}, step.layout, whole);
  part.y = overlap(part.y, host.rows);  // the other rows feed only columns that no later step reads
  if (part.empty()) return;
  const ImageView from = host.view_of(part.y).crop(part.x.begin, 0, part.x.size(), part.y.size());
  const int groups = ceil_div(columns.size(), launch.group[0]);
  if (!is_too_large(from.layout, part.y.size())) {
    const Band copy = queue.allocate(from.layout, part.y);
    queue.upload(from, copy);
    Arguments arguments;
    arguments.add(out, step.layout).add(copy, whole, part.x.begin).append(launch.extra);
    queue.launch(compiled.kernel, arguments, {groups, ceil_div(out.rows.size(), launch.group_rows)},
                 launch.group, columns.begin);
  } else if (groups > 1 && columns.size() > out.rows.size()) {
    const int middle = columns.begin + groups / 2 * launch.group[0];
    enqueue_tiles(queue, compiled, host, out, {columns.begin, middle});
    enqueue_tiles(queue, compiled, host, out, {middle, columns.end});
  } else if (out.rows.size() > launch.group_rows) {
    const int middle = out.rows.begin + out.rows.size() / 2;
    enqueue_tiles(queue, compiled, host, out.part({out.rows.begin, middle}), columns);
    enqueue_tiles(queue, compiled, host, out.part({middle, out.rows.end}), columns);
  } else {
    fail(ErrorCode::Device, "{} has too little memory for the {} pixels that one tile reads",
         device_.facts().name, plan::describe(from.layout));
  }
}

}  // namespace pixwind::opencl
