// A standalone SVG as a PNG, for slides. Only browsers can do this.

/** Twice the SVG's size stays sharp on a projector. Browsers refuse canvases beyond these limits. */
const [SCALE, LONGEST_SIDE, MOST_PIXELS] = [2, 16_000, 16e6];

export async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(SCALE, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / width / height));
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
