#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backends/jpeg_program.h"
#include "platform/socket.h"

/// `pixwind serve`: a device that one process holds open for others.
///
/// A connection carries one request and its replies. A message is a header, with the protocol's
/// version and the length, and then plain values. Pixels and JPEG scans lie in shared memory, whose
/// descriptor goes along.
namespace pixwind::remote {

/// PIXWIND_SOCKET, or else pixwind.sock in the user's runtime folder.
std::string socket_path();

/// Rows of a picture in the request's shared memory, with the library's padded stride, or else a
/// JPEG's scan.
struct SharedPart {
  std::int64_t offset = 0;
  Span rows;
  std::optional<jpeg::Frame> frame;  ///< Its `read_scan` does not travel.
};

/// Some rows of a segment, or with a frame or an encoding, a whole JpegPass.
struct Work {
  plan::Segment segment;
  std::vector<SharedPart> inputs;
  SharedPart output;  ///< Unused with an encoding.
  std::optional<jpeg::Encoding> encoding;
  bool is_timed = false;
};

/// Without work, it asks what the server serves.
using Request = std::optional<Work>;

struct Reply {
  enum class Status {
    Done,
    Building,   ///< The kernels must be built first. Another reply follows.
    GivenBack,  ///< As when JpegProgram::run() returns false.
    Failed,     ///< `text` has the cause.
  };
  Status status = Status::Done;

  /// The program's strategy. To a request without work, the device's name.
  std::string text;

  /// To that request: the device's index, and its DeviceRates::identity if it is a GPU.
  int device_index = 0;
  std::string gpu_identity;
  std::int64_t largest_band_bytes = 0;

  /// With an encoding, the scan lies at the start of shared memory that comes with the reply.
  jpeg::EncodingTables tables;
  std::int64_t scan_bytes = 0;

  JpegTimes times;
};

/// The two directions of each message. Receiving throws Error for one that is cut short, too long
/// or of another version; what its values say is still to be checked.
void send(io::Socket& socket, const Request& request, const io::Descriptor* memory,
          const io::Patience& patience);
void send(io::Socket& socket, const Reply& reply, const io::Descriptor* memory,
          const io::Patience& patience);
io::Descriptor receive(io::Socket& socket, Request& request, const io::Patience& patience);
io::Descriptor receive(io::Socket& socket, Reply& reply, const io::Patience& patience);

/// A Patience that throws ErrorCode::Io `ms` from now, and passes on the cancellation of the
/// thread's run.
io::Patience patience_for(double ms);

/// The band that a part of shared memory holds.
Band band_at(std::span<std::byte> memory, const SharedPart& part, const Layout& picture);

}  // namespace pixwind::remote
