#pragma once

#include <string>
#include <vector>

#include "command_line.h"
#include "pixwind/description.h"
#include "pixwind/device.h"
#include "pixwind/report.h"

/// The output of `devices`, of --json, of --explain and of --trace.
namespace pixwind::cli {

std::string format_devices(const std::vector<DeviceInfo>& devices, Style style);
std::string descriptions_as_json(const std::vector<Description>& descriptions);
std::string format_rates(const std::vector<DeviceRates>& devices, Style style);

/// `file` names one of several, or is empty.
std::string format_report(const Report& report, const std::string& file, Style style);

/// What --explain says of a command that goes to ImageMagick's `program`.
std::string format_hand_over(const std::string& program, const std::vector<std::string>& lacks,
                             Style style);

/// A line for --findings.
std::string findings_as_json(const PageFindings& page);

/// Adds to the elements of a JSON array, in Chrome's trace event format.
void append_trace_events(std::string& events, const Report& report, const std::string& file,
                         double origin_ms);

/// What became of one of mogrify's files.
struct FileOutcome {
  std::string input;
  std::string output;  ///< If there were several, the first.
  bool is_skipped = false;
  std::vector<std::string> outputs;  ///< The files that were written.
  std::string error;
  std::vector<std::string> warnings;
  double ms = 0;
};

std::string outcome_as_json(const FileOutcome& outcome);

}  // namespace pixwind::cli
