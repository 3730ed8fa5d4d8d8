// A worker that makes JPEGs. On the main thread Chromium waits until it is idle, which on Android can be seconds.

const canvas = new OffscreenCanvas(1, 1);

onmessage = ({ data: { bitmap, quality } }) => {
  Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  canvas.getContext("2d").drawImage(bitmap, 0, 0);
  bitmap.close();
  canvas.convertToBlob({ type: "image/jpeg", quality }).then((blob) => postMessage(blob), reportError);
};
