import { type ComponentProps, useCallback } from 'react';

export function BlobImage({ blob, alt, ...props }: ComponentProps<'img'> & { blob: Blob }) {
  const show = useCallback(
    (image: HTMLImageElement) => {
      const url = URL.createObjectURL(blob);
      image.src = url;
      return () => URL.revokeObjectURL(url);
    },
    [blob],
  );
  return <img ref={show} alt={alt} {...props} />;
}
