# Uses the mini_magick gem as an application would, and prints what it learnt as JSON.
#   ruby client.rb imagemagick|imagemagick7 FILE OTHER_FORMAT
require "json"
require "mini_magick"

MiniMagick.cli = ARGV[0].to_sym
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
  knows_resize: image.respond_to?(:resize),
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
