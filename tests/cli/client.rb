# Uses the mini_magick gem as an application would, and prints what it learnt as JSON.
#   ruby client.rb imagemagick|imagemagick7 FILE OTHER_FORMAT
require "json"
require "mini_magick"

# From version 5 on, the gem goes by whether `magick` is on PATH, and respond_to? no longer reads
# the options from the help.
is_old = MiniMagick::VERSION::MAJOR < 5
MiniMagick.cli = ARGV[0].to_sym if is_old
image = MiniMagick::Image.open(ARGV[1])
seen = {
  version: MiniMagick.cli_version,
  valid: image.valid?,
  text_is_valid: MiniMagick::Image.new(__FILE__).valid?,
  type: image.type,
  dimensions: image.dimensions,
  colorspace: image.colorspace,
  resolution: image.resolution("PixelsPerInch"),
  exif: image.exif,
  pages: image.pages.count,
  knows_resize: is_old ? image.respond_to?(:resize) : MiniMagick.mogrify(&:help).match?(/^\s+-resize/),
}

image.auto_orient
image.resize "24x24"
seen[:resized] = image.dimensions
image.combine_options do |options|
  options.gravity "center"
  options.crop "12x10+0+0"
  options.repage.+
end
image.format ARGV[2]
seen[:converted] = [image.type, *image.dimensions]
image.write "result.#{ARGV[2]}"
puts JSON.generate(seen)
