// The parts of Mediabunny that clips use. `npm run vendor` bundles them into static/vendor.
export {
  BufferTarget,
  CanvasSource,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
  getFirstEncodableVideoCodec,
} from "mediabunny";
