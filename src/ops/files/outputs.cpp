#include "ops/files/outputs.h"

#include <algorithm>
#include <atomic>

#include "base/fail.h"
#include "base/text.h"
#include "codecs/formats.h"
#include "codecs/names.h"
#include "core/site.h"
#include "ops/animation/output.h"
#include "ops/describe/escapes.h"
#include "ops/describe/text_outputs.h"
#include "ops/files/inks.h"
#include "ops/files/inputs.h"
#include "ops/files/named_metadata.h"
#include "ops/files/picture_type.h"
#include "ops/files/profiles.h"

namespace pixwind::ops {
namespace {

Job::List clones_of(Job::List& list) {
  Job::List clones;
  for (auto& entry : list) clones.push_back(Job::clone(entry));
  return clones;
}

void write_held(const std::string& name, Span pictures, const codecs::FileSettings& settings,
                Job& job) {
  const std::unique_ptr<codecs::Output> files =
      codecs::open_output(name, pictures.size(), settings);
  for (int i = pictures.begin; i < pictures.end; ++i) {
    Picture& picture = job.peek(i);
    plan::Evaluator& evaluator = job.evaluator();
    picture.node = evaluator.hold(picture.node);
    PictureInfo info = result_info(picture, job.settings);
    info.layout = files->layout_for(info);
    const std::unique_ptr<RowSink> sink = files->add(info);
    sink->write(evaluator.fetch(result_pixels(picture, info.layout), {}).view);
    sink->finish();
    job.release(i);
  }
  deliver(*files, job);
}

// Only the user's own text has syntax: what a property puts into the name stands for itself.
void write_by_properties(const std::string& name, Job& job) {
  const codecs::OutputName parsed = codecs::parse_output_name(name);
  codecs::FileSettings literal = job.settings.files;
  literal.defines.set("filename:literal", "true");
  const Escapes path = Escapes::of_file_name(parsed.path);
  std::vector<std::string> paths;
  for (int i = 0; i < job.size(); ++i) {
    std::string own = path.expand({job.peek(i), job.settings, job, i, job.size()});
    if (std::ranges::count(paths, own) > 0) {
      fail_usage("{}: two pictures would be written to it", io::printable(own));
    }
    paths.push_back(own);
    if (!own.starts_with('/')) own.insert(0, "./");
    if (parsed.path != name) own.insert(0, parsed.format + ":");
    write_held(own, {i, i + 1}, literal, job);
  }
}

// Handles an output such as "a.icc" or "iptc:-".
bool write_profile(const std::string& name, Job& job) {
  const codecs::OutputName parsed = codecs::parse_output_name(name);
  if (!is_profile_word(parsed.format)) return false;
  check_coder_policy("META", parsed.format, Access::Write, io::printable(name));
  const std::vector<std::uint8_t> profile = extract_profile(job.peek(0), parsed.format);
  if (profile.empty())
    fail(ErrorCode::Format, "{}: has no {} profile", job.peek(0).name(), parsed.format);
  write_text(parsed.path, codecs::text_of(profile), job);
  return true;
}

// Handles the outputs that take no pixels.
bool write_without_pixels(const std::string& name, Job& job, bool keep) {
  if (job.size() == 0) {
    if (after_prefix(name, "null")) return true;
    fail_usage("{}: there is no picture to write", io::printable(name));
  }
  const std::optional<std::string> key = after_prefix(name, "mpr");
  if (key) job.registers[*key] = clones_of(job.list());
  return key || write_description(name, job, keep) || write_profile(name, job);
}

// Refuses an output that would destroy more of an input than the command asks for.
void protect_inputs(const codecs::Output& files, Job& job) {
  std::map<std::array<std::uint64_t, 2>, std::string> replaced;
  for (const std::string& path : files.paths()) {
    if (const auto status = io::status_of(path); status && !io::is_stream(path))
      replaced[status->identity] = path;
  }
  if (replaced.empty()) return;
  for (const auto& input : job.files_read) {
    if (!files.has_added_numbers() && input->unread.empty() && input->extras.empty()) continue;
    const std::optional<io::FileStatus> status = io::status_of(input->path);
    if (!status || !replaced.contains(status->identity) ||
        job.uncommitted.find(input->path) != nullptr)
      continue;
    const std::string name = io::printable(replaced[status->identity]);
    if (files.has_added_numbers()) {
      fail_usage("{}: is an input, and a numbered result would replace it; nothing was written",
                 name);
    }
    if (!input->unread.empty()) {
      fail(ErrorCode::Format,
           "{}: replacing it would lose {}; write to another name, or ask for page [0] alone", name,
           input->unread);
    }
    job.settings.files.warn(
        fmt::format("{}: is replaced by a file without {}", name, input->extras));
  }
}

}  // namespace

void deliver(codecs::Output& files, Job& job) {
  protect_inputs(files, job);
  files.hand_over(job.uncommitted);
}

void suit_to_format(std::string_view word, const std::string& name, Job& job) {
  job.subject = io::printable(name);
  job.for_each([](Picture& picture, const Settings&) { picture.region.reset(); });
  const codecs::Format* named = codecs::find_format(word);
  if (named != nullptr) prepare_frames(*named, name, job);
  if (job.settings.type != nullptr) convert_to_type(*job.settings.type, job);
  const auto hinted = std::make_shared<std::atomic<bool>>(false);
  if (named == nullptr && !word.empty()) return;
  job.for_each([=, &job, variant = to_lower(word)](Picture& picture, const Settings& settings) {
    const codecs::Format& format = named != nullptr ? *named : codecs::format_of(picture.metadata);
    if (picture.stripped && format.holds.resolution_is_exif) picture.metadata.resolution.reset();
    check_coder_policy(format.name, variant, Access::Write, format.name);
    fit_colours(picture, format, variant, io::printable(name), settings, job);
    if (picture.properties.contains("label") && !picture.stripped) {
      set_metadata_text(picture.metadata, "label", picture.properties["label"]);
    }
    // Linear light in a deeper format is most likely meant, and some formats can mark it.
    const bool looks_dark = picture.linear && picture.metadata.icc.empty() &&
                            format.holds.deepest == 8 && !format.holds.alpha;
    if (!looks_dark || hinted->exchange(true)) return;
    job.hint(fmt::format(
        "{}: the picture is in linear light, as -colorspace RGB leaves it, so the {} will look "
        "dark; you may want -colorspace sRGB",
        io::printable(name), format.name));
  });
}

bool prepare_output(const std::string& name, Job& job) {
  if (write_without_pixels(name, job, false)) return false;
  suit_to_format(codecs::parse_output_name(name).format, name, job);
  if (name.find("%[filename:") == std::string::npos ||
      codecs::parse_output_name(name, job.settings.defines()).literal) {
    return true;
  }
  write_by_properties(name, job);
  return false;
}

void write_and_keep(const std::string& name, Job& job) {
  if (write_without_pixels(name, job, true)) return;
  job.for_each([&job](Picture& picture, const Settings&) {
    if (!hold_inks(picture, job)) picture.node = job.evaluator().hold(picture.node);
  });
  Job::List kept = clones_of(job.list());
  if (prepare_output(name, job)) write_held(name, {0, job.size()}, job.settings.files, job);
  job.list() = std::move(kept);
}

void write_text(const std::string& path, std::string_view text, Job& job) {
  auto file =
      std::make_unique<io::OutputFile>(path, io::CommitOptions{job.settings.files.synchronize});
  file->write(text);
  file->close();
  job.uncommitted.add(std::move(file));
}

}  // namespace pixwind::ops
