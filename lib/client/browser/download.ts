/** Saves a file. Characters that a file name can't hold are left out of it. */
export function download(name: string, type: string, content: string | Blob) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name.replace(/[\\/:*?"<>|\p{C}]/gu, '').trim();
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
