#include "pixwind/batch.h"

#include <filesystem>
#include <mutex>
#include <set>

#include "api/batch_run.h"
#include "api/run.h"
#include "base/fail.h"
#include "codecs/names.h"
#include "pixwind/file_name.h"
#include "platform/descriptor.h"

namespace pixwind {
namespace {

/// The files that a batch's jobs name. Numbered results, whose names nobody knew beforehand, may
/// replace none of them. Few batches have those, so the files are looked up only then. Threads may
/// use it at once.
class NamedFiles {
 public:
  NamedFiles(const Pipeline& pipeline, std::span<const FileJob> jobs)
      : pipeline_(pipeline), jobs_(jobs) {}

  /// Throws ErrorCode::Usage unless the job may write these files.
  void check(const FileJob& job, const std::vector<std::string>& paths) {
    if (paths.size() == 1 && job.output.ends_with(paths[0])) return;
    std::call_once(is_listed_, [&] { list(); });
    const std::string own = identity_of(codecs::parse_output_name(job.output).path);
    for (const std::string& path : paths) {
      const std::string identity = identity_of(path);
      if (identity == own || !identities_.contains(identity)) continue;
      fail_usage("one of its pictures would overwrite {}, which the batch also names",
                 io::printable(path));
    }
  }

 private:
  static std::string identity_of(const std::string& path) {
    std::error_code error;
    const std::filesystem::path real =
        std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
    return error ? path : real.native();
  }

  void list() {
    const auto add_inputs = [&](const std::vector<std::string>& names) {
      for (const std::string& name : names)
        identities_.insert(identity_of(split_file_name(name).path));
    };
    add_inputs(pipeline_.inputs());
    for (const FileJob& job : jobs_) {
      add_inputs(Run::names_of(job.inputs));
      add_inputs(job.options.inputs());
      identities_.insert(identity_of(codecs::parse_output_name(job.output).path));
    }
  }

  const Pipeline& pipeline_;
  const std::span<const FileJob> jobs_;
  std::once_flag is_listed_;
  std::set<std::string> identities_;
};

}  // namespace

std::vector<FileResult> Pipeline::run_many(const std::vector<FileJob>& jobs,
                                           const BatchOptions& options) const {
  NamedFiles named(*this, jobs);
  return detail::run_jobs(jobs.size(), options, [&](const detail::BatchItem& item) {
    const FileJob& job = jobs[item.index];
    item.options.on_outputs = [&](const std::vector<std::string>& paths) {
      named.check(job, paths);
      item.result.outputs = paths;
    };
    Run run(item.options, item.files_at_once);
    run.apply(*this + job.options, job.inputs);
    run.to_file(job.output);
  });
}

std::vector<FileResult> Pipeline::run_many(const std::vector<FileJob>& jobs) const {
  return run_many(jobs, {});
}

}  // namespace pixwind
