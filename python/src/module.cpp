// pixwind._core: the library's calls, as directly as they go. The package's Python code checks
// arguments, and gives them their public form.

#include <memory>
#include <mutex>
#include <utility>

#include "batches.h"
#include "buffers.h"
#include "call.h"
#include "sources.h"

namespace pixwind::python {
namespace {

struct OpenPages {
  Pages pages;
  std::shared_ptr<Mailbox> mailbox;
};

using Corners = std::tuple<int, int, int, int>;  // top, bottom, left, right

void run_on(const Sources& sources, Call& call,
            const std::function<void(const Inputs&, const RunOptions&)>& work) {
  Inputs inputs;
  inputs.reserve(sources.size());
  for (const Source& source : sources) inputs.push_back(source.input);
  call.run([&](const RunOptions& options) {
    work(inputs, options);
    for (const Source& source : sources) {
      if (source.mailbox) source.mailbox->deliver(options);
    }
  });
}

Rectangle rectangle_of(const Corners& corners) {
  const auto [top, bottom, left, right] = corners;
  return {left, top, right - left, bottom - top};
}

void add_sources(nb::module_& module) {
  nb::class_<Source>(module, "Source")
      .def_static("file", [](const std::string& name) { return Source{name}; })
      .def_static("encoded",
                  [](nb::handle data, const std::string& name) {
                    const auto memory = std::make_shared<const Borrowed>(data, PyBUF_SIMPLE);
                    return Source{Input::from_bytes(memory->bytes(), name), memory};
                  })
      .def_static(
          "pixels",
          [](nb::handle rows, nb::handle layout, nb::handle metadata) {
            const auto memory = std::make_shared<const Borrowed>(rows, PyBUF_STRIDES);
            return Source{{memory->view(layout_from(layout)), metadata_from(metadata)}, memory};
          },
          nb::arg(), nb::arg(), nb::arg().none());

  nb::class_<DeviceImage>(module, "DeviceImage")
      .def_static("upload",
                  [](const Source& source, Call& call) {
                    DeviceImage image;
                    run_on({source}, call, [&](const Inputs& inputs, const RunOptions& options) {
                      image = DeviceImage::upload(inputs[0], options);
                    });
                    return image;
                  })
      .def("layout", [](const DeviceImage& image) { return to_python(image.layout()); })
      .def("metadata", [](const DeviceImage& image) { return to_python(image.metadata()); })
      .def("device", &DeviceImage::device)
      .def("source", [](const DeviceImage& image) { return Source{image}; });
}

void add_pages(nb::module_& module) {
  nb::class_<OpenPages>(module, "Pages")
      .def_static("open",
                  [](const Source& file, Call& call) {
                    return call.result_of([&](const RunOptions& options) {
                      const auto mailbox = std::make_shared<Mailbox>();
                      const Pages pages(file.input, std::bind_front(&Mailbox::post, mailbox));
                      mailbox->deliver(options);
                      return OpenPages{pages, mailbox};
                    });
                  })
      .def("size", [](const OpenPages& open) { return open.pages.size(); })
      .def("layout", [](const OpenPages& open, int i) { return to_python(open.pages.layout(i)); })
      .def("metadata",
           [](const OpenPages& open, int i) { return to_python(open.pages.metadata(i)); })
      .def("source", [](const OpenPages& open, int i) {
        return Source{open.pages[i], nullptr, open.mailbox};
      });
}

// `lend` takes the result's layout, and gives the array to fill.
void run_to_array(const Pipeline& pipeline, const Sources& sources, nb::handle lend, Call& call) {
  std::optional<Borrowed> memory;
  const auto view_for = [&](const Layout& layout) {
    MutableImageView view;
    call.with_gil(
        [&] { view = memory.emplace(lend(to_python(layout)), PyBUF_STRIDED).view(layout); });
    return view;
  };
  run_on(sources, call, [&](const Inputs& inputs, const RunOptions& options) {
    pipeline.run_to_view(inputs, view_for, options);
  });
}

template <auto kRun>
auto run_to(const Pipeline& pipeline, const Sources& sources, Call& call) {
  decltype((pipeline.*kRun)({}, {})) result;
  run_on(sources, call, [&](const Inputs& inputs, const RunOptions& options) {
    result = (pipeline.*kRun)(inputs, options);
  });
  return result;
}

void add_pipeline(nb::module_& module) {
  nb::class_<Pipeline>(module, "Pipeline")
      .def_static("parse", [](const std::string& options) { return Pipeline(options); })
      .def_static("from_words", &Pipeline::from_words)
      .def_static("from_json",
                  [](const nb::bytes& text) {
                    return Pipeline::from_json({text.c_str(), text.size()});
                  })
      .def_static("load",
                  [](const std::string& path, Call& call) {
                    return call.result_of([&](const RunOptions&) { return Pipeline::load(path); });
                  })
      .def("save", [](const Pipeline& pipeline, const std::string& path,
                      Call& call) { call.run([&](const RunOptions&) { pipeline.save(path); }); })
      .def("to_json",
           [](const Pipeline& pipeline) {
             const std::string text = pipeline.to_json();
             return nb::bytes(text.data(), text.size());
           })
      .def("to_string", &Pipeline::to_string)
      .def("words", &Pipeline::words)
      .def("equals", [](const Pipeline& a, const Pipeline& b) { return a == b; })
      .def("then", [](const Pipeline& a, const Pipeline& b) { return a + b; })
      .def("call",
           [](const Pipeline& pipeline, const std::string& name,
              const std::vector<Argument>& arguments) { return pipeline.call(name, arguments); })
      .def("run_to_pixels", run_to<&Pipeline::run_to_image>)
      .def("run_to_list", run_to<&Pipeline::run_to_images>)
      .def("run_to_device", run_to<&Pipeline::run_to_device>)
      .def("run_to_array", run_to_array)
      .def("run_to_file",
           [](const Pipeline& pipeline, const Sources& sources, const std::string& name,
              Call& call) {
             run_on(sources, call, [&](const Inputs& inputs, const RunOptions& options) {
               pipeline.run_to_file(inputs, name, options);
             });
           })
      .def("run_to_bytes", [](const Pipeline& pipeline, const Sources& sources,
                              const std::string& format, Call& call) {
        std::vector<std::uint8_t> bytes;
        run_on(sources, call, [&](const Inputs& inputs, const RunOptions& options) {
          bytes = pipeline.run_to_bytes(inputs, format, options);
        });
        return nb::bytes(bytes.data(), bytes.size());
      });

  module.def("read", [](const Source& source, Call& call) {
    Image image;
    run_on({source}, call, [&](const Inputs& inputs, const RunOptions& options) {
      image = read_input(inputs[0], options);
    });
    return image;
  });
}

void add_window_plan(nb::module_& module) {
  nb::class_<WindowPlan>(module, "WindowPlan")
      .def_static(
          "make",
          [](const Pipeline& pipeline, nb::handle layout, nb::handle metadata, Call& call) {
            return call.result_of([&, picture = layout_from(layout),
                                   own = metadata_from(metadata)](const RunOptions&) {
              return WindowPlan(pipeline, picture, own);
            });
          },
          nb::arg(), nb::arg(), nb::arg().none(), nb::arg())
      .def("layout", [](const WindowPlan& plan) { return to_python(plan.result_layout()); })
      .def("input_for",
           [](const WindowPlan& plan, const Corners& window) {
             const Rectangle part = plan.input_for(rectangle_of(window));
             return Corners{part.y, part.y + part.height, part.x, part.x + part.width};
           })
      .def("run", [](const WindowPlan& plan, const Corners& window, nb::handle rows,
                     nb::handle layout, Call& call) {
        const Borrowed memory(rows, PyBUF_STRIDES);
        const ImageView input = memory.view(layout_from(layout));
        return call.result_of([&](const RunOptions& options) {
          return plan.run(rectangle_of(window), input, options);
        });
      });
}

void add_calls(nb::module_& module) {
  nb::class_<Call>(module, "Call")
      .def(nb::init<std::string, int, nb::object, bool, std::optional<int>>(), nb::arg(), nb::arg(),
           nb::arg().none(), nb::arg(), nb::arg().none())
      .def("warnings", &Call::warnings)
      .def("watch_outputs", &Call::watch_outputs)
      .def("keep_report", &Call::keep_report)
      .def("report", [](const Call& call) { return to_python(call.report()); });

  module.def("version", [] { return std::string(version()); });
  module.def("options", [] { return to_python(list_options()); });
  module.def("devices", [](Call& call) {
    return to_python(call.result_of([](const RunOptions&) { return list_devices(); }));
  });
}

}  // namespace
}  // namespace pixwind::python

NB_MODULE(_core, module) {
  using namespace pixwind::python;
  prepare_calls();
  add_calls(module);
  add_lending_types(module);
  add_sources(module);
  add_pages(module);
  add_pipeline(module);
  add_window_plan(module);
  add_batches(module);
}
